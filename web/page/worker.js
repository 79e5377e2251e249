// Runs one job in the engine, on a device of its own, and tells the page how each task went.
/* global findAdapter, describeAdapter, deviceImports */
"use strict";

const ASYNCIFY_UNWINDING = 1;
const ASYNCIFY_REWINDING = 2;
const SUSPENDED_STACK_BYTES = 1 << 16;
const LOSS_NOTICE_MS = 200; // by which word of a lost device may trail the call that it failed

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** The clock's step, which browsers make coarse on purpose. */
function clockTickS() {
    let least = Infinity;
    for (let i = 0; i < 3; i++) {
        const start = performance.now();
        let now = start;
        while (now === start) now = performance.now();
        least = Math.min(least, now - start);
    }
    return least / 1000;
}

/**
 * With the adapter's own limits in place of the defaults.
 * @param {GPUAdapter} adapter
 */
function openDevice(adapter) {
    const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } =
        adapter.limits;
    return adapter.requestDevice({
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize },
    });
}

/** @param {AdapterFacts} adapter @param {(address: number) => string} textAt */
function reportImports(adapter, textAt) {
    /** @type {Outcome["notes"]} */
    let notes = {};
    /** @type {number[]} */
    let samples = [];
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const imports = {
        now_ms: () => performance.now(),
        note_number: (field, value) => (notes[textAt(field)] = value),
        note_text: (field, text) => (notes[textAt(field)] = textAt(text)),
        note_sample: (wallS) => samples.push(wallS),
        note_stage: (id, stage) => tell({ id: textAt(id), stage: textAt(stage) }),
        finish_task(id, status, reason) {
            tell({
                id: textAt(id),
                outcome: { status: textAt(status), reason: textAt(reason), adapter, notes, samples },
            });
            notes = {};
            samples = [];
        },
    };
    return imports;
}

/**
 * The engine has no files, and must never call what would read them.
 * @param {WebAssembly.Module} module
 */
function missingImports(module) {
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module))
        (imports[group] = imports[group] || {})[name] = () => {
            if (name === "fd_prestat_get") return 8; // EBADF, by which the C library learns that
            throw new Error(`the engine called ${name}, which a page lacks`);
        };
    return imports;
}

/** @param {Order} order @param {GPUDevice} device @param {AdapterFacts} adapter */
async function runEngine({ engine: module, programs, request }, device, adapter) {
    /** @param {number} address @param {number} [length] */
    const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address, length);
    const textAt = (/** @type {number} */ address) =>
        new TextDecoder().decode(bytesAt(address, bytesAt(address).indexOf(0)));
    const { immediate, awaited } = deviceImports(device, programs, bytesAt, textAt);
    const imports = missingImports(module);
    imports.page = { ...immediate, ...reportImports(adapter, textAt) };

    // The engine is unwound at the first call, and rewound to it once the promise has its value.
    /** @type {Promise<number | void> | undefined} */
    let pending;
    /** @type {number | void} */
    let value;
    for (const [name, start] of Object.entries(awaited))
        imports.awaited[name] = (/** @type {number[]} */ ...numbers) => {
            if (engine.asyncify_get_state() === ASYNCIFY_REWINDING) {
                engine.asyncify_stop_rewind();
                return value;
            }
            pending = start(...numbers);
            return engine.asyncify_start_unwind(stack);
        };

    const engine = /** @type {Engine} */ (
        /** @type {unknown} */ ((await WebAssembly.instantiate(module, imports)).exports)
    );
    engine._initialize();
    const stack = engine.allocate(SUSPENDED_STACK_BYTES);
    new Uint32Array(engine.memory.buffer, stack, 2).set([stack + 8, stack + SUSPENDED_STACK_BYTES]);
    const encoded = new TextEncoder().encode(request);
    const text = engine.allocate(encoded.length + 1);
    bytesAt(text).set(encoded);

    const limits = device.limits;
    const bufferBytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
    const tickS = clockTickS();
    for (;;) {
        engine.run(
            text,
            limits.maxComputeInvocationsPerWorkgroup,
            limits.maxComputeWorkgroupStorageSize,
            bufferBytes,
            tickS,
        );
        if (engine.asyncify_get_state() !== ASYNCIFY_UNWINDING) return;
        engine.asyncify_stop_unwind();
        value = await pending;
        engine.asyncify_start_rewind(stack);
    }
}

/** @param {MessageEvent<Order>} message */
self.onmessage = async ({ data: order }) => {
    /** @type {AdapterFacts | undefined} */
    let adapter;
    /** @param {string} status @param {string} reason */
    const giveUp = (status, reason) =>
        tell({ id: "", outcome: { status, reason, adapter, notes: {}, samples: [] } });
    try {
        const found = await findAdapter();
        adapter = describeAdapter(found);
        const device = await openDevice(found);
        device.lost.then(({ message }) =>
            giveUp("crashed", `the browser lost the GPU${message && `: ${message}`}`),
        );
        await runEngine(order, device, adapter);
    } catch (error) {
        setTimeout(
            giveUp,
            LOSS_NOTICE_MS,
            "error",
            error instanceof Error ? error.message : String(error),
        );
    }
};
