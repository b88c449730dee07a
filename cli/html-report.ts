import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../engine/scenario/errors.ts";
import { REPORT_ELEMENT, type Report } from "../server/wire/report.ts";

const built = (name: string) =>
  readFileSync(new URL(/* @vite-ignore */ `../report/${name}`, import.meta.url), "utf8");

/** A report gets passed around, so its title does not say where on this machine the file was. */
export function titleOfFile(path: string): string {
  return join(basename(dirname(resolve(path))), basename(path));
}

/** Writes one page that needs no server and may fetch nothing. Users' text appears in it only as JSON. */
export function saveHtmlReport(path: string, report: Report): void {
  const [code, style] = [built("report.js"), built("report.css")];
  const script = code.replace(/<(?=\/script|!--)/gi, "\\x3C");
  const hash = createHash("sha256").update(script).digest("base64");
  const html = `<!doctype html>
<html lang="en" data-theme="system">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data: blob:">
<title>Racelab</title>
<style>${style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="${REPORT_ELEMENT}">${JSON.stringify(report).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
  try {
    writeFileSync(path, html);
  } catch (error) {
    throw new InputError(`The report cannot be saved: ${messageOf(error)}`);
  }
}
