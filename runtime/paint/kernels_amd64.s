//go:build !purego

#include "textflag.h"
#include "pixels_amd64.h"

#define SOLID Y11 // 0xff000000 in every pixel
#define TAIL  Y10 // the mask of a row's last pixels
#define EVEN  Y9  // a tint's red and blue
#define ODD   Y8  // its green and alpha

// COLUMNS splits the width in CX into the bytes of whole vectors (CX) and the pixels left (R10, TAIL).
#define COLUMNS \
	MOVQ    CX, R10               \
	ANDQ    $7, R10               \
	NEGQ    R10                   \
	LEAQ    masks<>(SB), AX       \
	VMOVDQU 32(AX)(R10*4), TAIL   \
	ANDQ    $-8, CX               \
	SHLQ    $2, CX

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
	VMOVDQU    (DI)(BX*1), Y1
	VPBLENDVB  TAIL, Y0, Y1, Y1
	VMOVDQU    Y1, (DI)(BX*1)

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
	VMOVDQU    (DI)(BX*1), Y4
	VMOVDQA    Y4, Y1
	SCALE(Y1, Y2, Y2)
	VPADDB     Y0, Y1, Y1
	VPBLENDVB  TAIL, Y1, Y4, Y1
	VMOVDQU    Y1, (DI)(BX*1)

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
	VMOVDQU    (DI)(BX*1), Y1       \
	ADJUST                          \
	OVER                            \
	VMOVDQU    Y0, (DI)(BX*1)       \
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
	SPLAT($0xff000000, X11, SOLID)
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
	SPLAT($0xff000000, X11, SOLID)
	COLUMNS
	SPLAT(BX, X9, EVEN)
	VPSRLW $8, EVEN, ODD
	VPAND  LOW, EVEN, EVEN
	BLOCK(TINTED)
	RET
