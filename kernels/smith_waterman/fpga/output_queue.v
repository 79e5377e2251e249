// Holds results while the bus is busy. The line cannot be stopped from its end, so the queue says
// that it has no room while it can still take the IN_FLIGHT beats that may be on their way.
`default_nettype none

module output_queue #(
    parameter IN_FLIGHT = 1,
    parameter BITS = 1
) (
    input wire clock, reset,

    output reg has_room,
    input wire in_valid,
    input wire [BITS-1:0] in_data,

    output reg out_valid,
    input wire out_ready,
    output reg [BITS-1:0] out_data
);
    // Half is for the beats in flight, and half keeps the bus fed while the line starts again.
    localparam PLACE_BITS = $clog2(IN_FLIGHT) + 1;

    (* no_rw_check *) reg [BITS-1:0] beats[0:(1 << PLACE_BITS) - 1];
    reg [PLACE_BITS-1:0] write_place, read_place;
    wire [PLACE_BITS-1:0] count = write_place - read_place;
    wire is_free = !out_valid || out_ready, is_empty = write_place == read_place;

    always @(posedge clock) begin
        if (in_valid) beats[write_place] <= in_data;
        if (is_free) out_data <= beats[read_place];
    end

    always @(posedge clock) begin
        has_room <= count < 1 << (PLACE_BITS - 1);
        if (in_valid) write_place <= write_place + 1;
        if (is_free) out_valid <= !is_empty;
        if (is_free && !is_empty) read_place <= read_place + 1;
        if (reset) {out_valid, write_place, read_place} <= 0;
    end
endmodule
