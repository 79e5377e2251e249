// The little of Node.js that translate.mjs uses.
declare module "fs" {
    export function readFileSync(descriptor: number): Uint8Array;
}
declare const process: { argv: string[]; exitCode: number; stdout: { write(text: string): void } };

// TypeScript 4 does not read the `exports` of its package.json.
declare module "naga-wasm" {
    export * from "naga-wasm/dist/index";
}
