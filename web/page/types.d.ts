// What swbench, the page and its worker hand each other.

/** Of harness/present/web/. */
interface PageData {
    run: Fields;
    default_workload: string;
    jobs: Job[];
    programs: Record<string, Program>;
}

/** A part of a result file; docs/results.md has the names. */
type Fields = Record<string, any>;

/** One input, which is generated and loaded once. */
interface Job {
    title: string;
    unit: string;
    unit_meaning: string;
    recipe: string;
    /** The workload's own names for a record's general fields. */
    field_names: Record<string, string>;
    tasks: Task[];
}

interface Task {
    id: string;
    title: string;
    checksum?: string;
    record: Fields;
    published: { name: string; kernel: string; rate: number }[];
}

interface Program {
    wgsl: string;
    /** Of each of the kernel's buffers. One that is not the buffer's own number is read-only. */
    bindings: number[];
}

interface Order {
    engine: WebAssembly.Module;
    programs: Record<string, Program>;
    request: string;
}

interface AdapterFacts {
    name: string;
    vendor: string;
    isSoftware: boolean;
}

interface Outcome {
    status: string;
    reason: string;
    adapter?: AdapterFacts;
    /** By their general names, and `median`, `low` and `high` of the rate. */
    notes: Record<string, number | string>;
    samples: number[];
}

/** An outcome with no id is that of all tasks that have none yet. */
type WorkerNews = { id: string; stage: string } | { id: string; outcome: Outcome };

interface Measurement {
    job: Job;
    task: Task;
    outcome: Outcome;
}

/** What web/engine/main.c and Asyncify export. */
interface Engine {
    memory: WebAssembly.Memory;
    _initialize(): void;
    allocate(bytes: number): number;
    run(
        request: number,
        workGroup: number,
        localBytes: number,
        bufferBytes: number,
        tickS: number,
    ): void;
    asyncify_get_state(): number;
    asyncify_start_unwind(stack: number): void;
    asyncify_stop_unwind(): void;
    asyncify_start_rewind(stack: number): void;
    asyncify_stop_rewind(): void;
}
