// The bus fills one buffer while the array empties another. A buffer changes hands when it has 256
// beats, or one marked last. With one buffer, they take turns.
`default_nettype none

module input_buffers #(
    parameter BUFFERS = 2,
    parameter BITS = 1
) (
    input wire clock, reset,

    input wire in_valid, in_last,
    output wire in_ready,
    input wire [BITS-1:0] in_data,

    // A beat comes two cycles after the `may_read` that allowed it, and cannot be refused.
    input wire may_read,
    output reg out_valid,
    output reg [BITS-1:0] out_data
);
    localparam [0:0] SWAP = BUFFERS == 2;

    (* no_rw_check *) reg [BITS-1:0] beats[0:511];
    reg [1:0] is_full;
    reg [7:0] last_place[0:1];
    reg filling, emptying;
    reg [7:0] write_place, read_place;

    assign in_ready = !is_full[filling];
    wire writes = in_valid && in_ready, reads = may_read && is_full[emptying];

    // Block RAM takes most of a cycle to answer, so a second register follows its own.
    reg was_read;
    reg [BITS-1:0] read_data;
    always @(posedge clock) begin
        if (writes) beats[{filling, write_place}] <= in_data;
        read_data <= beats[{emptying, read_place}];
        out_data <= read_data;
    end

    always @(posedge clock) begin
        {out_valid, was_read} <= {was_read, reads};
        if (writes) begin
            write_place <= write_place + 1;
            last_place[filling] <= write_place;
            if (in_last || &write_place) begin
                is_full[filling] <= 1;
                filling <= filling ^ SWAP;
                write_place <= 0;
            end
        end
        if (reads) begin
            read_place <= read_place + 1;
            if (read_place == last_place[emptying]) begin
                is_full[emptying] <= 0;
                emptying <= emptying ^ SWAP;
                read_place <= 0;
            end
        end
        if (reset) begin
            is_full <= 0;
            {out_valid, was_read, filling, emptying, write_place, read_place} <= 0;
        end
    end
endmodule
