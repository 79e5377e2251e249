// The result file, as docs/results.md describes it. swbench has filled in all but the measurements.
/* exported resultFile */
"use strict";

const TUNABLES = ["work_group", "lanes", "rows", "groups"];

/** "Chrome 140". Most browsers name others too, so the order matters. */
function browserName() {
    for (const [token, name] of [
        ["Edg", "Edge"],
        ["OPR", "Opera"],
        ["Firefox", "Firefox"],
        ["Chrome", "Chrome"],
        ["Version", "Safari"],
    ]) {
        const found = new RegExp(`${token}/(\\d+)`).exec(navigator.userAgent);
        if (found) return `${name} ${found[1]}`;
    }
    return "unknown browser";
}

/** @param {AdapterFacts} adapter */
function deviceFields({ name, vendor, isSoftware }) {
    return {
        name,
        vendor: vendor || null,
        type: isSoftware ? "cpu" : "gpu",
        driver: browserName(),
        api: "WebGPU",
        id: isSoftware ? "cpu" : `${name} #0`,
        ordinal: 1,
        is_software: isSoftware,
    };
}

/** @param {Measurement} measurement @param {AdapterFacts} adapter of the page, if the worker found none */
function recordOf({ job, task, outcome }, adapter) {
    /** @type {Fields} */
    const record = JSON.parse(JSON.stringify(task.record));
    /** @param {string} general @param {unknown} value */
    function set(general, value) {
        for (const name of [general, job.field_names[general]]) if (name in record) record[name] = value;
    }

    const { median, low, high, settled, ...others } = outcome.notes;
    for (const [name, value] of Object.entries(others))
        set(name, value === "" || Number.isNaN(value) ? null : value);
    for (const name of TUNABLES) record.is_default[name] = name in others;
    Object.assign(record.device, deviceFields(outcome.adapter || adapter));
    Object.assign(record, {
        kernel: "portable",
        status: outcome.status,
        reason: outcome.reason || null,
    });
    if (outcome.status === "ok") {
        set("rate", { median, low, high });
        record.settled = Boolean(settled);
        record.samples.wall_s = outcome.samples;
        record.unmeasured = {
            "samples.kernel_s": "the page takes no timestamps",
            counters: "a browser has none",
        };
    }
    return record;
}

/**
 * @param {PageData} data
 * @param {{id: string, started: string, adapter: AdapterFacts, measurements: Measurement[], isComplete: boolean}} run
 * @param {string} machine the visitor's name for it, which may be empty
 */
function resultFile(data, { id, started, adapter, measurements, isComplete }, machine) {
    const records = measurements.map((measurement, i) => ({
        ...recordOf(measurement, adapter),
        run: id,
        batch: i + 1,
        position: i + 1,
    }));
    const host = {
        name: machine || "browser",
        os: navigator.userAgent,
        cores: navigator.hardwareConcurrency,
    };
    const run = { id, label: machine || null, started, host, ...data.run, complete: isComplete };
    const version = records.every(
        (/** @type {Fields} */ record) => record.workload === data.default_workload,
    )
        ? 1
        : 2;
    return { schema_version: version, runs: [run], records };
}
