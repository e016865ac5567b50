//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// IN_THINGS and IN_FIELDS put in R8 to R11 what the offset in BX counts from, for four lanes.
#define IN_THINGS(AT) \
	MOVQ (AT)(DX), R8 \
	MOVQ (AT+8)(DX), R9 \
	MOVQ (AT+16)(DX), R10 \
	MOVQ (AT+24)(DX), R11

#define IN_FIELDS(AT) \
	IN_THINGS(AT) \
	MOVQ const_storageOffset(R8), R8 \
	MOVQ const_storageOffset(R9), R9 \
	MOVQ const_storageOffset(R10), R10 \
	MOVQ const_storageOffset(R11), R11

#define LOAD_FOUR(IN, AT) \
	IN(AT) \
	VMOVUPD (R8)(BX*1), X0 \
	VMOVUPD (R9)(BX*1), X1 \
	VINSERTF128 $1, (R10)(BX*1), Y0, Y0 \
	VINSERTF128 $1, (R11)(BX*1), Y1, Y1 \
	VUNPCKLPD Y1, Y0, Y2 \
	VUNPCKHPD Y1, Y0, Y3 \
	VMOVUPD Y2, (AT)(SI) \
	VMOVUPD Y3, (AT)(DI)

#define STORE_FOUR(IN, AT) \
	IN(AT) \
	VMOVUPD (AT)(SI), Y2 \
	VUNPCKLPD (AT)(DI), Y2, Y0 \
	VUNPCKHPD (AT)(DI), Y2, Y1 \
	VMOVUPD X0, (R8)(BX*1) \
	VMOVUPD X1, (R9)(BX*1) \
	VEXTRACTF128 $1, Y0, (R10)(BX*1) \
	VEXTRACTF128 $1, Y1, (R11)(BX*1)

// PAIRS does a macro for every four lanes, from the first to the last, as the Things lie in memory.
#define PAIRS(FOUR, IN, TURN) \
TURN: \
	FOUR(IN, 0); FOUR(IN, 32); FOUR(IN, 64); FOUR(IN, 96) \
	ADDQ $128, SI \
	ADDQ $128, DI \
	ADDQ $128, DX \
	DECQ CX \
	JNE TURN \
	VZEROUPPER \
	RET

#define TRANSFER(FOUR) \
	MOVQ a+0(FP), SI \
	MOVQ b+8(FP), DI \
	MOVQ things+16(FP), DX \
	MOVQ at_offset+24(FP), BX \
	MOVQ $4, CX \
	CMPB at_inThing+32(FP), $0 \
	JEQ fields \
	PAIRS(FOUR, IN_THINGS, poses) \
	PAIRS(FOUR, IN_FIELDS, fields)

TEXT ·vectorLoadPairs(SB), NOSPLIT, $0-40
	TRANSFER(LOAD_FOUR)

TEXT ·vectorStorePairs(SB), NOSPLIT, $0-40
	TRANSFER(STORE_FOUR)
