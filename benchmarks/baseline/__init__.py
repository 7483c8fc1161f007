"""What a move is compared with: a bare Django view, served by `ohno serve` on the same pool."""
