// The end of the line: gathers each column's best into its subject's score, which leaves in place
// of the H of the slot's next first residue. That H would belong to no column of the new subject.
//
// An M exceeds an earlier one by at most an entry, 127. So before any wraps round, one has come
// within 128 of the top, and a score there is flagged as an overflow.
`default_nettype none

module scores #(
    parameter SCORE_BITS = 12,
    parameter SLOTS = 2
) (
    input wire clock,
    input wire step, is_residue, is_first,
    input wire [SCORE_BITS-1:0] h, f, column_best,

    output reg out_valid,
    output reg [2*SCORE_BITS+1:0] out_data
);
    reg [SCORE_BITS-1:0] so_far;
    wire [SCORE_BITS-1:0] held_h, held_f, best;
    wire was_residue, was_first;
    stage #(SLOTS, 3 * SCORE_BITS + 2) compared (
        clock, step, {is_residue, is_first, h, f, column_best > so_far ? column_best : so_far},
        {was_residue, was_first, held_h, held_f, best});

    wire overflow = was_first && &best[SCORE_BITS-2:7];
    always @(posedge clock) begin
        if (step) so_far <= was_first ? 0 : best;
        out_valid <= step && was_residue;
        out_data <= {held_f, was_first ? best : held_h, overflow, was_first};
    end
endmodule
