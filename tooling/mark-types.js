// TypeScript lets both `import` and `require` use declarations that count as CommonJS, so one set serves both.
import { writeFileSync } from "node:fs";

writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');
