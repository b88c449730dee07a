import "../styles/index.css";
import { createRoot } from "react-dom/client";
import { REPORT_ELEMENT } from "../../server/wire/report.ts";
import { ReportPage } from "./ReportPage.tsx";

const root = document.getElementById("root");
const report = document.getElementById(REPORT_ELEMENT)?.textContent;
if (root && report) createRoot(root).render(<ReportPage report={JSON.parse(report)} />);
