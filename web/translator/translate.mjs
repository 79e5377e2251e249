// Translates SPIR-V on standard input to WGSL on standard output, with naga. It refuses a result
// that has lost what naga is known to drop in silence.
// Usage: node translate.mjs WORK_GROUP
import { readFileSync } from "fs";
import { translate } from "naga-wasm";

// What share_value() of kernels/dialects/webgpu.glsl becomes.
const LOAD_BETWEEN_BARRIERS =
    /workgroupBarrier\(\);\s*let (\w+) = uniform_word;\s*workgroupBarrier\(\);/g;
// glslang appends the types of a function's parameters to its name.
const PARAMETER_TYPES = /_u0028_\w*/g;

/**
 * naga keeps the work-group's number in a private variable, and browsers take none of those for
 * uniform. So it becomes the first parameter of every function.
 * @param {string} wgsl
 */
function passWorkGroupId(wgsl) {
    const id = "gl_WorkGroupID_1";
    const declaration = `var<private> ${id}: vec3<u32>;\n`;
    if (!wgsl.includes(declaration)) return wgsl;
    return wgsl
        .replace(declaration, "")
        .replace(`${id} = `, `let ${id} = `)
        .replace(/(fn )?\b(\w+)\((\))?/g, (text, defines = "", name, closes) =>
            name !== "main" && wgsl.includes(`fn ${name}(`)
                ? `${defines}${name}(${id}${defines && ": vec3<u32>"}${closes || ", "}`
                : text,
        );
}

/** @param {string} wgsl @param {string} workGroup */
function check(wgsl, workGroup) {
    if (!wgsl.includes(`@workgroup_size(${workGroup}, 1, 1)`))
        throw new Error(`the work-group is not of size ${workGroup}`);
    if (/= uniform_word;/.test(wgsl)) throw new Error("a load of uniform_word is not uniform");
    if (/^(@id\(\d+\) )?override /m.test(wgsl)) throw new Error("a constant is not fixed");
    const bindings = /@binding\((\d+)\)\s*var<([^>]*)>/g;
    for (let found; (found = bindings.exec(wgsl));) {
        const space = ["storage, read_write", "storage", "uniform"][Number(found[1]) >> 3];
        if (found[2] !== space) throw new Error(`binding ${found[1]} is ${found[2]}, not ${space}`);
    }
}

try {
    const wgsl = translate({ from: "spirv", to: "wgsl", source: readFileSync(0) })
        .replace(LOAD_BETWEEN_BARRIERS, "let $1 = workgroupUniformLoad(&uniform_word);")
        .replace(PARAMETER_TYPES, "_");
    check(wgsl, process.argv[2]);
    process.stdout.write(passWorkGroupId(wgsl));
} catch (error) {
    console.error(`cannot translate to WGSL: ${error}`.replace(/\s+/g, " "));
    process.exitCode = 1;
}
