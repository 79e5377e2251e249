// One row of the score matrix. For the row's query residue and subject column j:
//
//     M(j)       = max(0, H_above(j-1) + row[subject[j]])
//     V(j)       = max(M(j), F(j))
//     H(j)       = max(V(j), E(j))
//     E(j+1)     = max(E(j) - extend, V(j) - open)
//     F_below(j) = max(F(j) - extend, M(j) - open)
//
// This is Gotoh's recurrence, except that where gaps of both directions touch, the vertical one
// comes first. Their order changes no score, and the only loop left is E's: one subtraction and one
// maximum. A best alignment ends in a match, so `best` follows M.
//
// A beat brings the letter of column j, and the H, F and best of column j-1. With two slots a beat
// passes two stages, each of one addition or one maximum, and alternate beats belong to two separate
// matrices. Scores are signed, and exact until an M wraps round: see scores.v.
`default_nettype none

// Synthesized once. Flattened, the line takes Yosys a time that grows with its length squared.
(* keep_hierarchy *)
module element #(
    parameter SCORE_BITS = 12,
    parameter SLOTS = 2
) (
    input wire clock,

    // Nothing moves without `step`. It follows the beats down the line, so no signal spans the chip.
    input wire step_in,
    input wire [7:0] open_in, extend_in,
    input wire is_entry_in, is_residue_in, is_first_in,
    input wire [4:0] letter_in,
    input wire [7:0] entry_in,
    input wire [SCORE_BITS-1:0] h_in, f_in, best_in,

    output reg step_out,
    output reg [7:0] open_out, extend_out,
    output reg is_entry_out, is_residue_out, is_first_out,
    output reg [4:0] letter_out,
    output reg [7:0] entry_out,
    output reg [SCORE_BITS-1:0] h_out, f_out, best_out
);
    localparam SIGN = SCORE_BITS - 1;
    localparam [SIGN:0] ZERO = 0;

    // By the sign of the difference, which is one carry chain. Yosys adds a test of equality to `<`.
    function [SIGN:0] max(input [SIGN:0] a, input [SIGN:0] b);
        reg [SCORE_BITS:0] difference;
        begin
            difference = {a[SIGN], a} - {b[SIGN], b};
            max = difference[SCORE_BITS] ? b : a;
        end
    endfunction

    wire [SIGN:0] open = {ZERO[SIGN:8], open_out}, extend = {ZERO[SIGN:8], extend_out};

    // The substitution matrix's row. A new entry pushes the old one on to the next element.
    reg [7:0] row[0:31];
    always @(posedge clock) if (step_in && is_entry_in) row[letter_in] <= entry_in;

    // Of the slot's previous column.
    reg [SIGN:0] m, e_opened, e_extended;

    // The first stage. `is_first_out` is still that of the slot's previous beat.
    wire is_entry, is_residue, is_first;
    wire [4:0] letter;
    wire [7:0] entry;
    wire [SIGN:0] diagonal, v, e, f_opened, f_extended, best;
    stage #(SLOTS, 16) beat (
        clock, step_in, {is_entry_in, is_residue_in, is_first_in, letter_in, row[letter_in]},
        {is_entry, is_residue, is_first, letter, entry});
    stage #(SLOTS, SCORE_BITS)
        stage_diagonal (clock, step_in, is_first_in ? ZERO : h_in, diagonal),
        stage_v (clock, step_in, max(m, f_in), v),
        stage_e (clock, step_in, is_first_out ? ZERO : max(e_opened, e_extended), e),
        stage_f_opened (clock, step_in, m - open, f_opened),
        stage_f_extended (clock, step_in, f_in - extend, f_extended),
        stage_best (clock, step_in, max(m, best_in), best);

    // The second stage.
    wire [SIGN:0] sum = diagonal + {{(SCORE_BITS - 8) {entry[7]}}, entry};
    always @(posedge clock) begin
        {step_out, open_out, extend_out} <= {step_in, open_in, extend_in};
        if (step_in) begin
            {is_entry_out, is_residue_out, is_first_out} <= {is_entry, is_residue, is_first};
            {letter_out, entry_out} <= {letter, entry};
            m <= sum[SIGN] ? ZERO : sum;
            e_opened <= v - open;
            e_extended <= e - extend;
            h_out <= max(v, e);
            f_out <= max(f_opened, f_extended);
            best_out <= best;
        end
    end
endmodule
