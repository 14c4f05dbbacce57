"""Random numbers for kernels: SplitMix64 (Steele, Lea and Flood, 2014), used as a counter.

Draw number n of a stream is a function of the stream and n alone. Work can therefore be split in
any way, and still see the same numbers.
"""

from lexigrid.compiled.bits import shift_right
from lexigrid.compiled.kernels import inline

_STEP = 0x9E3779B97F4A7C15 - 2**64
_FIRST_FACTOR = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_FACTOR = 0x94D049BB133111EB - 2**64


@inline
def draw(stream: int, number: int) -> int:
    """64 random bits. A draw also serves as the name of a new stream."""
    bits: int = stream + (number + 1) * _STEP
    bits = (bits ^ shift_right(bits, 30)) * _FIRST_FACTOR
    bits = (bits ^ shift_right(bits, 27)) * _SECOND_FACTOR
    mixed: int = bits ^ shift_right(bits, 31)
    return mixed


@inline
def below(bits: int, limit: int) -> int:
    """A number under `limit`, from the low 32 bits. Its bias is under limit / 2^32."""
    return ((bits & 0xFFFFFFFF) * limit) >> 32
