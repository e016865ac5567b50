// Eight pixels at a time. Their even bytes and their odd bytes are worked on apart, as 16-bit words.
// A row's last vector is written whole, with the pixels past its end as they were: a masked store
// costs more than all the rest of a short row.

#define LOW   Y15 // 0x00ff in every word
#define HALF  Y14 // 0x0080
#define BY255 Y13 // 0x0101: the high half of (x + HALF) times this is x/255, rounded
#define ALPHA Y12 // a shuffle that puts each pixel's alpha in both of its words

DATA alphas<>+0(SB)/8, $0x8007800780038003
DATA alphas<>+8(SB)/8, $0x800f800f800b800b
GLOBL alphas<>(SB), RODATA|NOPTR, $16

// From n pixels before its middle, this masks the first n of a vector.
DATA masks<>+0(SB)/8, $-1
DATA masks<>+8(SB)/8, $-1
DATA masks<>+16(SB)/8, $-1
DATA masks<>+24(SB)/8, $-1
GLOBL masks<>(SB), RODATA|NOPTR, $64

#define SPLAT(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

#define CONSTANTS \
	SPLAT($0x00ff00ff, X15, LOW)   \
	SPLAT($0x00800080, X14, HALF)  \
	SPLAT($0x01010101, X13, BY255) \
	VBROADCASTI128 alphas<>(SB), ALPHA

// SCALE multiplies the channels of p by even/255 and odd/255. It uses Y3.
#define SCALE(p, even, odd) \
	VPSRLW   $8, p, Y3     \
	VPAND    LOW, p, p     \
	VPMULLW  odd, Y3, Y3   \
	VPMULLW  even, p, p    \
	VPADDW   HALF, Y3, Y3  \
	VPADDW   HALF, p, p    \
	VPMULHUW BY255, Y3, Y3 \
	VPMULHUW BY255, p, p   \
	VPSLLW   $8, Y3, Y3    \
	VPOR     Y3, p, p

// OVER lays the pixels in Y0 over those in Y1, leaving the result in Y0.
#define OVER \
	VPSHUFB ALPHA, Y0, Y2 \
	VPXOR   LOW, Y2, Y2   \
	SCALE(Y1, Y2, Y2)     \
	VPADDB  Y1, Y0, Y0
