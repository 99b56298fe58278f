// Prints the errors that Khronos's validator finds in some glTF files, one a line.
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { validateBytes } = require("gltf-validator");

for (const file of process.argv.slice(2)) {
  validateBytes(new Uint8Array(readFileSync(file))).then(({ issues }) => {
    for (const { severity, code, pointer, message } of issues.messages) {
      if (severity === 0) console.log(`${basename(file)}: ${code} at ${pointer}: ${message}`);
    }
  });
}
