// The engine's imports for the device: what web/engine/adapter.c declares, on WebGPU. It follows
// backends/webgpu/, and each function throws if it fails.
/* global GPUBufferUsage, GPUMapMode, GPUShaderStage */
/* exported deviceImports */
"use strict";

const PARAMETER_BINDING = 16;
const PARAMETER_BYTES = 64;
const PARAMETER_STRIDE = 256;
// The device starts on the first commands while the later ones are encoded.
const FIRST_PIECE = 16;
const PIECE_MAX = 256;
/** @type {GPUErrorFilter[]} */
const ERROR_KINDS = ["validation", "out-of-memory", "internal"];

/** @typedef {{pipeline: GPUComputePipeline, layout: GPUBindGroupLayout, bindings: number[]}} Built */
/** @typedef {{buffer: GPUBuffer, offset: number}} View */

class Recording {
    /** @param {GPUDevice} device @param {number} count */
    constructor(device, count) {
        this.device = device;
        /** @type {{dispatch?: (pass: GPUComputePassEncoder) => void,
         *          transfer?: (encoder: GPUCommandEncoder) => void, splits?: boolean}[]} */
        this.commands = [];
        /** @type {GPUBuffer[]} */
        this.owned = [];
        /** @type {Map<string, GPUBindGroup>} */
        this.groups = new Map();
        this.parameters = this.own(count * PARAMETER_STRIDE, GPUBufferUsage.UNIFORM);
    }

    /** @param {number} size @param {number} usage */
    own(size, usage) {
        const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
        this.owned.push(buffer);
        return buffer;
    }

    destroy() {
        this.owned.forEach((buffer) => buffer.destroy());
    }

    /**
     * @param {Built} program @param {number} workGroups @param {View[]} views
     * @param {string} key equal for equal programs and views @param {Uint8Array} parameters
     */
    dispatch(program, workGroups, views, key, parameters) {
        const entries = views.map((resource, i) => ({ binding: program.bindings[i], resource }));
        const uniform = {
            binding: PARAMETER_BINDING,
            resource: { buffer: this.parameters, size: PARAMETER_BYTES },
        };
        const group =
            this.groups.get(key) ||
            this.device.createBindGroup({ layout: program.layout, entries: [...entries, uniform] });
        this.groups.set(key, group);
        const offsets = [this.commands.length * PARAMETER_STRIDE];
        this.device.queue.writeBuffer(this.parameters, offsets[0], parameters);
        this.commands.push({
            dispatch(pass) {
                pass.setPipeline(program.pipeline);
                pass.setBindGroup(0, group, offsets);
                pass.dispatchWorkgroups(workGroups);
            },
        });
    }

    /** @param {View} to @param {number} word @param {number} bytes */
    fill(to, word, bytes) {
        if (word === 0) {
            this.commands.push({
                transfer: (encoder) => encoder.clearBuffer(to.buffer, to.offset, bytes),
            });
            return;
        }
        const buffer = this.own(bytes, GPUBufferUsage.COPY_SRC);
        this.device.queue.writeBuffer(buffer, 0, new Uint32Array(bytes / 4).fill(word));
        this.copy(to, { buffer, offset: 0 }, bytes);
    }

    /** @param {View} to @param {View} from @param {number} bytes */
    copy(to, from, bytes) {
        const stop =
            to.buffer === from.buffer
                ? { buffer: this.own(bytes, GPUBufferUsage.COPY_SRC), offset: 0 }
                : to;
        this.commands.push({
            transfer(encoder) {
                encoder.copyBufferToBuffer(from.buffer, from.offset, stop.buffer, stop.offset, bytes);
                if (stop !== to) encoder.copyBufferToBuffer(stop.buffer, 0, to.buffer, to.offset, bytes);
            },
        });
    }

    submit() {
        for (let next = 0; next < this.commands.length;) {
            const encoder = this.device.createCommandEncoder();
            const end = Math.min(next + Math.min(next + FIRST_PIECE, PIECE_MAX), this.commands.length);
            let pass;
            while (next < end) {
                const { dispatch, transfer, splits } = this.commands[next++];
                if (dispatch) dispatch((pass = pass || encoder.beginComputePass()));
                if (transfer) {
                    pass = pass && pass.end();
                    transfer(encoder);
                }
                if (splits) break;
            }
            if (pass) pass.end();
            this.device.queue.submit([encoder.finish()]);
        }
    }
}

/** @param {GPUDevice} device @param {Program} program @returns {Promise<Built>} */
async function buildProgram(device, { wgsl, bindings }) {
    const visibility = GPUShaderStage.COMPUTE;
    /** @type {GPUBindGroupLayoutEntry[]} */
    const entries = bindings.map((binding, i) => ({
        binding,
        visibility,
        buffer: { type: binding === i ? "storage" : "read-only-storage" },
    }));
    entries.push({
        binding: PARAMETER_BINDING,
        visibility,
        buffer: { type: "uniform", hasDynamicOffset: true },
    });
    const layout = device.createBindGroupLayout({ entries });
    const module = device.createShaderModule({ code: wgsl });
    const fault = (await module.getCompilationInfo()).messages.find(
        (message) => message.type === "error",
    );
    if (fault)
        throw new Error(`the browser rejects line ${fault.lineNum} of a program: ${fault.message}`);
    const pipeline = await device.createComputePipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module, entryPoint: "main" },
    });
    return { pipeline, layout, bindings };
}

/**
 * Gives a function that waits for a promise, and fails if the device has had an error by then. After
 * one, a read would give old bytes.
 * @param {GPUDevice} device
 */
function watchErrors(device) {
    const open = () => ERROR_KINDS.forEach((kind) => device.pushErrorScope(kind));
    open();
    return async (/** @type {Promise<unknown>} */ work) => {
        const scopes = ERROR_KINDS.map(() => device.popErrorScope());
        open();
        const [[done], errors] = await Promise.all([Promise.allSettled([work]), Promise.all(scopes)]);
        const [internal, memory, validation] = errors;
        if (memory) throw new Error("the GPU has too little memory for this size");
        const error = internal || validation;
        if (error) throw new Error(error.message);
        if (done.status === "rejected") throw done.reason;
    };
}

/**
 * @param {GPUDevice} device @param {Record<string, Program>} programs
 * @param {(address: number, length: number) => Uint8Array} bytesAt
 * @param {(address: number) => string} textAt
 */
function deviceImports(device, programs, bytesAt, textAt) {
    /** @type {any[]} By handle, of which 0 is none. */
    const objects = [null];
    const keep = (/** @type {GPUBuffer | Built | Recording} */ object) => objects.push(object) - 1;
    const settle = watchErrors(device);
    /** @type {GPUBuffer | undefined} */
    let staging;

    /** @param {number} address @param {number} count */
    function viewsAt(address, count) {
        const words = new Uint32Array(bytesAt(address, 8 * count).slice().buffer);
        const views = Array.from({ length: count }, (_, i) => ({
            buffer: objects[words[2 * i]],
            offset: words[2 * i + 1],
        }));
        return { views, key: words.join() };
    }

    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const immediate = {
        create_buffer: (size) =>
            keep(
                device.createBuffer({
                    size,
                    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
                }),
            ),
        release(handle) {
            if (objects[handle].destroy) objects[handle].destroy();
            objects[handle] = null;
        },
        write: (buffer, offset, data, bytes) =>
            device.queue.writeBuffer(objects[buffer], offset, bytesAt(data, bytes)),
        create_recording: (count) => keep(new Recording(device, count)),
        record_dispatch(recording, program, workGroups, address, parameters) {
            const { views, key } = viewsAt(address, objects[program].bindings.length);
            objects[recording].dispatch(
                objects[program],
                workGroups,
                views,
                `${program} ${key}`,
                bytesAt(parameters, PARAMETER_BYTES),
            );
        },
        record_fill: (recording, address, word, bytes) =>
            objects[recording].fill(viewsAt(address, 1).views[0], word, bytes),
        record_copy: (recording, address, bytes) =>
            objects[recording].copy(...viewsAt(address, 2).views, bytes),
        record_split: (recording) => (objects[recording].commands.slice(-1)[0].splits = true),
        submit: (recording) => objects[recording].submit(),
    };

    /** @type {Record<string, (...numbers: number[]) => Promise<number | void>>} */
    const awaited = {
        async read(buffer, offset, data, size) {
            if (!staging || staging.size < size) {
                if (staging) staging.destroy();
                staging = device.createBuffer({
                    size,
                    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
                });
            }
            const encoder = device.createCommandEncoder();
            encoder.copyBufferToBuffer(objects[buffer], offset, staging, 0, size);
            device.queue.submit([encoder.finish()]);
            await settle(staging.mapAsync(GPUMapMode.READ, 0, size));
            bytesAt(data, size).set(new Uint8Array(staging.getMappedRange(0, size)));
            staging.unmap();
        },
        async build(name) {
            const program = programs[textAt(name)];
            return program ? keep(await buildProgram(device, program)) : 0;
        },
        finish: () => settle(device.queue.onSubmittedWorkDone()),
    };
    return { immediate, awaited };
}
