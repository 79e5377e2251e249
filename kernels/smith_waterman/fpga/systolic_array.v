// Smith-Waterman on a line of elements, each of which holds one residue of the query while subjects
// stream past. docs/fpga.md gives the streams' format and the order of beats.
`default_nettype none

module systolic_array #(
    parameter ELEMENTS = 144,
    parameter SCORE_BITS = 12,  // with the sign: 10 to 28
    parameter SLOTS = 2,  // scores, and stages, in an element: 1 or 2
    parameter BUFFERS = 2  // 1 or 2
) (
    input wire clock,
    input wire reset,  // synchronous; hold it for 2 * ELEMENTS + 8 cycles, which empties the line

    // A beat moves at a rising edge where valid and ready are both high.
    input wire in_valid, in_last,
    output wire in_ready,
    input wire [2*SCORE_BITS+7:0] in_data,  // {f, h, letter[4:0], kind[2:0]}

    output wire out_valid,
    input wire out_ready,
    output wire [2*SCORE_BITS+1:0] out_data  // {f, h or score, overflow, is_score}
);
    // Any other kind is idle.
    localparam [2:0] COSTS = 1, ENTRY = 2, RESIDUE = 4, FIRST_RESIDUE = 5;

    wire has_room, has_beat;
    wire [2:0] kind;
    wire [4:0] beat_letter;
    wire [SCORE_BITS-1:0] beat_h, beat_f;
    input_buffers #(BUFFERS, 2 * SCORE_BITS + 8) buffers (
        .clock(clock), .reset(reset),
        .in_valid(in_valid), .in_last(in_last), .in_ready(in_ready), .in_data(in_data),
        .may_read(has_room), .out_valid(has_beat), .out_data({beat_f, beat_h, beat_letter, kind}));

    // The head of the line, which feeds it idle beats during a reset.
    reg head_step, head_is_entry, head_is_residue, head_is_first;
    reg [4:0] head_letter;
    reg [7:0] head_open, head_extend;
    reg [SCORE_BITS-1:0] head_h, head_f;
    always @(posedge clock) begin
        head_step <= reset || has_beat;
        head_is_entry <= !reset && kind == ENTRY;
        head_is_residue <= !reset && (kind == RESIDUE || kind == FIRST_RESIDUE);
        head_is_first <= kind == FIRST_RESIDUE;
        {head_letter, head_h, head_f} <= {beat_letter, beat_h, beat_f};
        if (has_beat && kind == COSTS) {head_open, head_extend} <= {beat_h[7:0], beat_f[7:0]};
    end

    // Link i enters element i.
    wire step[0:ELEMENTS], is_entry[0:ELEMENTS], is_residue[0:ELEMENTS], is_first[0:ELEMENTS];
    wire [4:0] letter[0:ELEMENTS];
    wire [7:0] open[0:ELEMENTS], extend[0:ELEMENTS], entry[0:ELEMENTS];
    wire [SCORE_BITS-1:0] h[0:ELEMENTS], f[0:ELEMENTS], best[0:ELEMENTS];
    assign {step[0], open[0], extend[0]} = {head_step, head_open, head_extend};
    assign {is_entry[0], is_residue[0], is_first[0]} = {head_is_entry, head_is_residue, head_is_first};
    assign {letter[0], entry[0], h[0], f[0]} = {head_letter, head_h[7:0], head_h, head_f};
    assign best[0] = 0;

    genvar i;
    generate
        for (i = 0; i < ELEMENTS; i = i + 1) begin : line
            element #(SCORE_BITS, SLOTS) one (
                .clock(clock),
                .step_in(step[i]), .step_out(step[i+1]),
                .open_in(open[i]), .open_out(open[i+1]),
                .extend_in(extend[i]), .extend_out(extend[i+1]),
                .is_entry_in(is_entry[i]), .is_entry_out(is_entry[i+1]),
                .is_residue_in(is_residue[i]), .is_residue_out(is_residue[i+1]),
                .is_first_in(is_first[i]), .is_first_out(is_first[i+1]),
                .letter_in(letter[i]), .letter_out(letter[i+1]),
                .entry_in(entry[i]), .entry_out(entry[i+1]),
                .h_in(h[i]), .h_out(h[i+1]),
                .f_in(f[i]), .f_out(f[i+1]),
                .best_in(best[i]), .best_out(best[i+1]));
        end
    endgenerate

    wire has_result;
    wire [2*SCORE_BITS+1:0] result;
    scores #(SCORE_BITS, SLOTS) tail (
        .clock(clock), .step(step[ELEMENTS]),
        .is_residue(is_residue[ELEMENTS]), .is_first(is_first[ELEMENTS]),
        .h(h[ELEMENTS]), .f(f[ELEMENTS]), .column_best(best[ELEMENTS]),
        .out_valid(has_result), .out_data(result));

    output_queue #(ELEMENTS + 8, 2 * SCORE_BITS + 2) queue (
        .clock(clock), .reset(reset),
        .has_room(has_room), .in_valid(has_result), .in_data(result),
        .out_valid(out_valid), .out_ready(out_ready), .out_data(out_data));
endmodule
