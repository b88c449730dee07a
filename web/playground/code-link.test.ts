import fc from "fast-check";
import { expect, test } from "vitest";
import { CodeLinkError, decodeCode, encodeCode } from "./code-link.ts";
import { draftsSchema } from "./drafts.ts";
import link from "./fixtures/code-link.v1.json";
import stored from "./fixtures/drafts.v1.json";

const faultOf = (text) => {
  try {
    return decodeCode(text);
  } catch (error) {
    expect(error).toBeInstanceOf(CodeLinkError);
    return error.fault;
  }
};

test("a version 1 link and version 1 drafts open whole", () => {
  expect(decodeCode(link.link)).toBe(link.code);
  expect(draftsSchema.parse(stored)).toEqual(stored);
});

test("any code survives a link, and any cut or changed character is noticed", () => {
  const survives = fc.property(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(), (code, at) => {
    const encoded = encodeCode(code);
    const index = 2 + (at % (encoded.length - 2));
    expect(decodeCode(encoded)).toBe(code);
    expect(faultOf(encoded.slice(0, index))).toBe("linkDamaged");
    expect(faultOf(`${encoded.slice(0, index)}!${encoded.slice(index + 1)}`)).toBe("linkDamaged");
  });
  fc.assert(survives, { seed: 1 });
});

test("a link that unpacks to too much, or is from a newer version, says so", () => {
  expect(faultOf(encodeCode(" ".repeat(20_000_000)))).toBe("linkOversized");
  expect(faultOf(link.link.replace("1", "2"))).toBe("linkVersion");
});
