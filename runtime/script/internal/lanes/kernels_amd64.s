//go:build !purego

#include "textflag.h"

// A column is 512 bytes, and each turn of a loop takes 64 of them.

#define OPERATE(OP) \
	MOVQ out+0(FP), DI \
	MOVQ a+8(FP), SI \
	MOVQ b+16(FP), DX \
	MOVQ $448, CX \
turn: \
	VMOVUPD (SI)(CX*1), Y0 \
	VMOVUPD 32(SI)(CX*1), Y1 \
	OP (DX)(CX*1), Y0, Y0 \
	OP 32(DX)(CX*1), Y1, Y1 \
	VMOVUPD Y0, (DI)(CX*1) \
	VMOVUPD Y1, 32(DI)(CX*1) \
	SUBQ $64, CX \
	JGE turn \
	VZEROUPPER \
	RET

TEXT ·vectorAdd(SB), NOSPLIT, $0-24
	OPERATE(VADDPD)

TEXT ·vectorSubtract(SB), NOSPLIT, $0-24
	OPERATE(VSUBPD)

TEXT ·vectorMultiply(SB), NOSPLIT, $0-24
	OPERATE(VMULPD)

TEXT ·vectorDivide(SB), NOSPLIT, $0-24
	OPERATE(VDIVPD)

// COMPARE takes its columns from SI and DX, and leaves its mask in AX.
#define COMPARE(PREDICATE) \
	MOVQ $448, CX \
	XORQ AX, AX \
turn: \
	VMOVUPD (SI)(CX*1), Y0 \
	VMOVUPD 32(SI)(CX*1), Y1 \
	VCMPPD PREDICATE, (DX)(CX*1), Y0, Y0 \
	VCMPPD PREDICATE, 32(DX)(CX*1), Y1, Y1 \
	VMOVMSKPD Y0, R8 \
	VMOVMSKPD Y1, R9 \
	SHLQ $4, R9 \
	ORQ R9, R8 \
	SHLQ $8, AX \
	ORQ R8, AX \
	SUBQ $64, CX \
	JGE turn \
	VZEROUPPER

TEXT ·vectorLess(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DX
	COMPARE($0x11)
	MOVQ AX, ret+16(FP)
	RET

TEXT ·vectorLessOrEqual(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DX
	COMPARE($0x12)
	MOVQ AX, ret+16(FP)
	RET
