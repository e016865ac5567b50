//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixels_amd64.h"

// The numbers 0 to 7.
DATA steps<>+0(SB)/8, $0x0000000100000000
DATA steps<>+8(SB)/8, $0x0000000300000002
DATA steps<>+16(SB)/8, $0x0000000500000004
DATA steps<>+24(SB)/8, $0x0000000700000006
GLOBL steps<>(SB), RODATA|NOPTR, $32

#define U  Y11
#define V  Y10
#define DU Y9 // eight steps
#define DV Y8

// The vectors for which no register is left.
#define STARTU 0(SP) // from a ray's place to those of its first eight pixels
#define STARTV 32(SP)
#define EVEN   64(SP) // the tint's red and blue
#define ODD    96(SP) // its green and alpha
#define LASTX  128(SP) // of an image
#define LASTY  160(SP)
#define STRIDE 192(SP)
#define COREX  128(SP) // of a box
#define COREY  160(SP)
#define RIM    192(SP)
#define ZERO   224(SP)
#define WHOLE  256(SP)
#define GREY   288(SP)

#define KEEP(value, to) \
	SPLAT(value, X0, Y0) \
	VMOVDQU Y0, to

// STEPS sets out along one axis: from a ray's place by an offset, in steps of some length.
#define STEPS(length, offset, eight, start) \
	VPBROADCASTD length, eight          \
	VPMULLD      steps<>(SB), eight, Y0 \
	VPBROADCASTD offset, Y1             \
	VPSUBD       Y1, Y0, Y0             \
	VMOVDQU      Y0, start              \
	VPSLLD       $3, eight, eight

#define ARGUMENTS \
	MOVQ dst+0(FP), DI      \
	MOVQ stride+8(FP), R8   \
	MOVQ rays+16(FP), R9    \
	MOVQ rows+24(FP), DX    \
	MOVQ s+32(FP), R10      \
	MOVL tint+40(FP), R11

// RAYS lays the pixels that SAMPLE leaves in Y0, times the tint in R11, over the rows at DI.
// R8 is their stride, R9 the rays, DX their number and R10 the shader.
#define RAYS(SAMPLE) \
	CONSTANTS                                         \
	STEPS(shader_du(R10), shader_u0(R10), DU, STARTU) \
	STEPS(shader_dv(R10), shader_v0(R10), DV, STARTV) \
	SPLAT(R11, X0, Y0)                                \
	VPSRLW       $8, Y0, Y1                           \
	VPAND        LOW, Y0, Y0                          \
	VMOVDQU      Y0, EVEN                             \
	VMOVDQU      Y1, ODD                              \
	LEAQ         masks<>(SB), R12                     \
row:                                                  \
	MOVLQSX      ray_count(R9), CX                    \
	NEGQ         CX                                   \
	JZ           next                                 \
	MOVLQSX      ray_x(R9), BX                        \
	VPBROADCASTD ray_u(R9), U                         \
	VPBROADCASTD ray_v(R9), V                         \
	VPADDD       STARTU, U, U                         \
	VPADDD       STARTV, V, V                         \
vector:                                               \
	SAMPLE                                            \
	MOVQ         $-8, AX                              \
	CMPQ         CX, AX                               \
	CMOVQGT      CX, AX                               \
	VPAND        32(R12)(AX*4), Y0, Y0                \
	CMPL         R11, $-1                             \
	JEQ          blend                                \
	SCALE(Y0, EVEN, ODD)                              \
blend:                                                \
	VMOVDQU      (DI)(BX*4), Y1                       \
	OVER                                              \
	VMOVDQU      Y0, (DI)(BX*4)                       \
	VPADDD       DU, U, U                             \
	VPADDD       DV, V, V                             \
	ADDQ         $8, BX                               \
	ADDQ         $8, CX                               \
	JLT          vector                               \
next:                                                 \
	LEAQ         (DI)(R8*4), DI                       \
	ADDQ         $ray__size, R9                       \
	DECQ         DX                                   \
	JNZ          row                                  \
	VZEROUPPER

// IMAGE points SI at the shader's pixels, and keeps their measures.
#define IMAGE \
	MOVQ shader_pix(R10), SI         \
	KEEP(shader_stride(R10), STRIDE) \
	MOVL shader_width(R10), BX       \
	DECL BX                          \
	KEEP(BX, LASTX)                  \
	MOVL shader_height(R10), BX      \
	DECL BX                          \
	KEEP(BX, LASTY)

// FETCH reads the pixels at the offsets row + column. It uses Y6 and Y7.
#define FETCH(row, column, to) \
	VPADDD     row, column, Y6 \
	VPCMPEQD   Y7, Y7, Y7      \
	VPXOR      to, to, to      \
	VPGATHERDD Y7, (SI)(Y6*4), to

#define NEAREST \
	VPSRLD   $16, U, Y0     \
	VPSRLD   $16, V, Y1     \
	VPMINUD  LASTX, Y0, Y0  \
	VPMINUD  LASTY, Y1, Y1  \
	VPMADDWD STRIDE, Y1, Y1 \
	FETCH(Y1, Y0, Y0)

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

#define SMOOTH \
	AROUND(U, LASTX, Y0, Y1) \
	AROUND(V, LASTY, Y2, Y3) \
	VPMADDWD STRIDE, Y2, Y2  \
	VPMADDWD STRIDE, Y3, Y3  \
	FETCH(Y2, Y0, Y4)        \
	FETCH(Y2, Y1, Y5)        \
	FETCH(Y3, Y0, Y2)        \
	FETCH(Y3, Y1, Y0)        \
	PART(U, Y6)              \
	ACROSS(Y4, Y5, Y6, Y1)   \
	ACROSS(Y2, Y0, Y6, Y3)   \
	PART(V, Y6)              \
	LERP(Y4, Y2, Y6)         \
	LERP(Y1, Y3, Y6)         \
	VPSLLW   $8, Y1, Y1      \
	VPOR     Y1, Y4, Y0

// BEYOND gives the square of how far a place lies outside the box's core along one axis.
#define BEYOND(place, core, to) \
	VPABSD    place, to    \
	VPSUBD    core, to, to \
	VPMAXSD   ZERO, to, to \
	VCVTDQ2PS to, to       \
	VMULPS    to, to, to

#define ROUNDED \
	BEYOND(U, COREX, Y0)     \
	BEYOND(V, COREY, Y1)     \
	VADDPS     Y1, Y0, Y0    \
	VSQRTPS    Y0, Y0        \
	VCVTTPS2DQ Y0, Y0        \
	VMOVDQU    RIM, Y1       \
	VPSUBD     Y0, Y1, Y0    \
	VPMAXSD    ZERO, Y0, Y0  \
	VPMINSD    WHOLE, Y0, Y0 \
	VPSRLD     $8, Y0, Y0    \
	VPMULLD    GREY, Y0, Y0

// func nearestAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)
TEXT ·nearestAVX2(SB), NOSPLIT, $320-44
	ARGUMENTS
	IMAGE
	RAYS(NEAREST)
	RET

// func smoothAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)
TEXT ·smoothAVX2(SB), NOSPLIT, $320-44
	ARGUMENTS
	IMAGE
	RAYS(SMOOTH)
	RET

// func roundedAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)
TEXT ·roundedAVX2(SB), NOSPLIT, $320-44
	ARGUMENTS
	KEEP(shader_coreX(R10), COREX)
	KEEP(shader_coreY(R10), COREY)
	KEEP(shader_rim(R10), RIM)
	KEEP($0, ZERO)
	KEEP($0xffff, WHOLE)
	KEEP($0x01010101, GREY)
	RAYS(ROUNDED)
	RET
