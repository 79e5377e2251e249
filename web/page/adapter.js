// Finds the GPU, for both the page and its worker.
/* exported findAdapter, describeAdapter */
"use strict";

/** @returns {Promise<GPUAdapter>} */
async function findAdapter() {
    if (!navigator.gpu)
        throw new Error(
            self.isSecureContext
                ? "this browser has no WebGPU, or has it switched off"
                : "browsers offer WebGPU only over HTTPS, on localhost or from a file: save this page and open the file",
        );
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("this browser has WebGPU, but offers no adapter on this machine");
    return adapter;
}

/**
 * Browsers withhold more or less of a GPU's name.
 * @param {GPUAdapter} adapter
 * @returns {AdapterFacts}
 */
function describeAdapter(adapter) {
    const info = /** @type {Partial<GPUAdapterInfo> & {isFallbackAdapter?: boolean}} */ (
        adapter.info || {}
    );
    const parts = new Set([info.vendor, info.architecture, info.description || info.device]);
    const name = [...parts].filter(Boolean).join(" ") || "unnamed adapter";
    return {
        name,
        vendor: info.vendor || "",
        isSoftware:
            Boolean(info.isFallbackAdapter || adapter.isFallbackAdapter) ||
            /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i.test(name),
    };
}
