// Prints the errors that Khronos's validator finds in a glTF file, one a line.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

validateBytes(new Uint8Array(readFileSync(process.argv[2]))).then(({ issues }) => {
  for (const { severity, code, pointer, message } of issues.messages) {
    if (severity === 0) console.log(`${code} at ${pointer}: ${message}`);
  }
});
