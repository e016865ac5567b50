//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Eight pixels at a time. Their even bytes and their odd bytes are worked on apart, as 16-bit
// words. The last few pixels of a row are read and written under a mask.

// The numbers 0 to 7.
DATA steps<>+0(SB)/8, $0x0000000100000000
DATA steps<>+8(SB)/8, $0x0000000300000002
DATA steps<>+16(SB)/8, $0x0000000500000004
DATA steps<>+24(SB)/8, $0x0000000700000006
GLOBL steps<>(SB), RODATA|NOPTR, $32

// A shuffle that puts each pixel's alpha in both of its words.
DATA alphas<>+0(SB)/8, $0x8007800780038003
DATA alphas<>+8(SB)/8, $0x800f800f800b800b
GLOBL alphas<>(SB), RODATA|NOPTR, $16

#define LOW   Y15 // 0x00ff in every word
#define HALF  Y14 // 0x0080
#define BY255 Y13 // 0x0101: the high half of (x + HALF) times this is x/255, rounded
#define ALPHA Y12 // the shuffle above
#define SOLID Y11 // 0xff000000 in every pixel
#define TAIL  Y10 // the mask of a row's last pixels
#define EVEN  Y9  // a tint's red and blue
#define ODD   Y8  // its green and alpha

#define SPLAT(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

#define CONSTANTS \
	SPLAT($0x00ff00ff, X15, LOW)   \
	SPLAT($0x00800080, X14, HALF)  \
	SPLAT($0x01010101, X13, BY255) \
	SPLAT($0xff000000, X11, SOLID) \
	VBROADCASTI128 alphas<>(SB), ALPHA

// COLUMNS splits the width in CX into the bytes of whole vectors (CX) and the pixels left (R10, TAIL).
#define COLUMNS \
	MOVQ     CX, R10               \
	ANDQ     $7, R10               \
	SPLAT(R10, X10, TAIL)          \
	VPCMPGTD steps<>(SB), TAIL, TAIL \
	ANDQ     $-8, CX               \
	SHLQ     $2, CX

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

// func setAVX2(dst *uint32, stride, width, height int, colour uint32)
TEXT ·setAVX2(SB), NOSPLIT, $0-36
	MOVQ dst+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ width+16(FP), CX
	MOVQ height+24(FP), DX
	MOVL colour+32(FP), BX
	SPLAT(BX, X0, Y0)
	COLUMNS

row:
	XORQ BX, BX
	JMP  more

vector:
	VMOVDQU Y0, (DI)(BX*1)
	ADDQ    $32, BX

more:
	CMPQ       BX, CX
	JLT        vector
	TESTQ      R10, R10
	JZ         next
	VPMASKMOVD Y0, TAIL, (DI)(BX*1)

next:
	LEAQ (DI)(R8*4), DI
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// func fillAVX2(dst *uint32, stride, width, height int, colour uint32)
TEXT ·fillAVX2(SB), NOSPLIT, $0-36
	MOVQ    dst+0(FP), DI
	MOVQ    stride+8(FP), R8
	MOVQ    width+16(FP), CX
	MOVQ    height+24(FP), DX
	MOVL    colour+32(FP), BX
	SPLAT(BX, X0, Y0)
	CONSTANTS
	COLUMNS
	VPSHUFB ALPHA, Y0, Y2
	VPXOR   LOW, Y2, Y2

row:
	XORQ BX, BX
	JMP  more

vector:
	VMOVDQU (DI)(BX*1), Y1
	SCALE(Y1, Y2, Y2)
	VPADDB  Y0, Y1, Y1
	VMOVDQU Y1, (DI)(BX*1)
	ADDQ    $32, BX

more:
	CMPQ       BX, CX
	JLT        vector
	TESTQ      R10, R10
	JZ         next
	VPMASKMOVD (DI)(BX*1), TAIL, Y1
	SCALE(Y1, Y2, Y2)
	VPADDB     Y0, Y1, Y1
	VPMASKMOVD Y1, TAIL, (DI)(BX*1)

next:
	LEAQ (DI)(R8*4), DI
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// BLOCK lays the block at SI over the one at DI, after ADJUST has changed each vector in Y0.
// A clear vector is passed over, and an opaque one is copied.
#define BLOCK(ADJUST) \
row:                                \
	XORQ       BX, BX               \
	TESTQ      CX, CX               \
	JZ         tail                 \
vector:                             \
	VMOVDQU    (SI)(BX*1), Y0       \
	VPTEST     SOLID, Y0            \
	JZ         skip                 \
	ADJUST                          \
	JCS        store                \
	VMOVDQU    (DI)(BX*1), Y1       \
	OVER                            \
store:                              \
	VMOVDQU    Y0, (DI)(BX*1)       \
skip:                               \
	ADDQ       $32, BX              \
	CMPQ       BX, CX               \
	JLT        vector               \
tail:                               \
	TESTQ      R10, R10             \
	JZ         next                 \
	VPMASKMOVD (SI)(BX*1), TAIL, Y0 \
	VPMASKMOVD (DI)(BX*1), TAIL, Y1 \
	ADJUST                          \
	OVER                            \
	VPMASKMOVD Y0, TAIL, (DI)(BX*1) \
next:                               \
	LEAQ       (DI)(R8*4), DI       \
	LEAQ       (SI)(R9*4), SI       \
	DECQ       DX                   \
	JNZ        row                  \
	VZEROUPPER

#define PLAIN

#define TINTED \
	SCALE(Y0, EVEN, ODD) \
	VPTEST SOLID, Y0

// func overAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int)
TEXT ·overAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ width+32(FP), CX
	MOVQ height+40(FP), DX
	CONSTANTS
	COLUMNS
	BLOCK(PLAIN)
	RET

// func overTintedAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int, tint uint32)
TEXT ·overTintedAVX2(SB), NOSPLIT, $0-52
	MOVQ   dst+0(FP), DI
	MOVQ   dstStride+8(FP), R8
	MOVQ   src+16(FP), SI
	MOVQ   srcStride+24(FP), R9
	MOVQ   width+32(FP), CX
	MOVQ   height+40(FP), DX
	MOVL   tint+48(FP), BX
	CONSTANTS
	COLUMNS
	SPLAT(BX, X9, EVEN)
	VPSRLW $8, EVEN, ODD
	VPAND  LOW, EVEN, EVEN
	BLOCK(TINTED)
	RET

#define U      Y14
#define V      Y13
#define DU     Y12 // eight steps
#define DV     Y11
#define LASTX  Y10
#define LASTY  Y9
#define STRIDE Y8

// RAY loads the texture at R8 and the ray at R9, and points SI at the pixels.
#define RAY \
	MOVQ         texture_pix(R8), SI        \
	VPBROADCASTD texture_stride(R8), STRIDE \
	VPBROADCASTD texture_width(R8), LASTX   \
	VPBROADCASTD texture_height(R8), LASTY  \
	VPCMPEQD     Y0, Y0, Y0                 \
	VPADDD       Y0, LASTX, LASTX           \
	VPADDD       Y0, LASTY, LASTY           \
	VPBROADCASTD ray_u(R9), U               \
	VPBROADCASTD ray_v(R9), V               \
	VPBROADCASTD ray_du(R9), DU             \
	VPBROADCASTD ray_dv(R9), DV             \
	VPMULLD      steps<>(SB), DU, Y0        \
	VPMULLD      steps<>(SB), DV, Y1        \
	VPADDD       Y0, U, U                   \
	VPADDD       Y1, V, V                   \
	VPSLLD       $3, DU, DU                 \
	VPSLLD       $3, DV, DV

#define ADVANCE \
	VPADDD DU, U, U \
	VPADDD DV, V, V \
	ADDQ   $32, DI  \
	SUBQ   $8, CX

// FETCH reads the pixels at the offsets row + column. It uses Y6 and Y7.
#define FETCH(row, column, to) \
	VPADDD     row, column, Y6 \
	VPCMPEQD   Y7, Y7, Y7      \
	VPXOR      to, to, to      \
	VPGATHERDD Y7, (SI)(Y6*4), to

// func nearestAVX2(dst *uint32, count int, t *texture, r *ray)
TEXT ·nearestAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ count+8(FP), CX
	MOVQ t+16(FP), R8
	MOVQ r+24(FP), R9
	RAY

vector:
	VPSRLD   $16, U, Y0
	VPSRLD   $16, V, Y1
	VPMINUD  LASTX, Y0, Y0
	VPMINUD  LASTY, Y1, Y1
	VPMADDWD STRIDE, Y1, Y1
	FETCH(Y1, Y0, Y2)
	VMOVDQU  Y2, (DI)
	ADVANCE
	JNZ      vector
	VZEROUPPER
	RET

// AROUND gives the pixels before and after a place, from 0 to last. It uses Y6 and Y7.
#define AROUND(place, last, before, after) \
	VPXOR    Y6, Y6, Y6           \
	VPCMPEQD Y7, Y7, Y7           \
	VPSRAD   $16, place, before   \
	VPSUBD   Y7, before, after    \
	VPMAXSD  Y6, before, before   \
	VPMINUD  last, before, before \
	VPMINUD  last, after, after

// PART puts how far a place is past its pixel, from 0 to 255, in both words of each pixel.
#define PART(place, to) \
	VPSHUFLW $0xa0, place, to \
	VPSHUFHW $0xa0, to, to    \
	VPSRLW   $8, to, to

// LERP leaves (a·256 + (b - a)·part) / 256 in a; the sum fits a word although its terms may not.
#define LERP(a, b, part) \
	VPSUBW  a, b, b    \
	VPMULLW part, b, b \
	VPSLLW  $8, a, a   \
	VPADDW  b, a, a    \
	VPSRLW  $8, a, a

// ACROSS blends the pixels in a and b, leaving the even channels in a and the odd ones in odd.
#define ACROSS(a, b, part, odd) \
	VPSRLW $8, a, odd \
	VPSRLW $8, b, Y7  \
	VPAND  LOW, a, a  \
	VPAND  LOW, b, b  \
	LERP(a, b, part)  \
	LERP(odd, Y7, part)

// func smoothAVX2(dst *uint32, count int, t *texture, r *ray)
TEXT ·smoothAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ count+8(FP), CX
	MOVQ t+16(FP), R8
	MOVQ r+24(FP), R9
	SPLAT($0x00ff00ff, X15, LOW)
	RAY

vector:
	AROUND(U, LASTX, Y0, Y1)
	AROUND(V, LASTY, Y2, Y3)
	VPMADDWD STRIDE, Y2, Y2
	VPMADDWD STRIDE, Y3, Y3
	FETCH(Y2, Y0, Y4)
	FETCH(Y2, Y1, Y5)
	FETCH(Y3, Y0, Y2)
	FETCH(Y3, Y1, Y0)
	PART(U, Y6)
	ACROSS(Y4, Y5, Y6, Y1)
	ACROSS(Y2, Y0, Y6, Y3)
	PART(V, Y6)
	LERP(Y4, Y2, Y6)
	LERP(Y1, Y3, Y6)
	VPSLLW   $8, Y1, Y1
	VPOR     Y1, Y4, Y4
	VMOVDQU  Y4, (DI)
	ADVANCE
	JNZ      vector
	VZEROUPPER
	RET
