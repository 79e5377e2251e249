// The register between two stages. With one slot there is one stage, and this is a wire.
`default_nettype none

module stage #(
    parameter SLOTS = 2,
    parameter BITS = 1
) (
    input wire clock, step,
    input wire [BITS-1:0] in,
    output wire [BITS-1:0] out
);
    reg [BITS-1:0] held;
    always @(posedge clock) if (step) held <= in;
    assign out = SLOTS == 2 ? held : in;
endmodule
