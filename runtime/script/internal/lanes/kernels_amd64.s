//go:build !purego

#include "textflag.h"

// EACH does a macro for each 64 bytes of a column, from the last to the first.
#define EACH(DO, WITH) DO(WITH, 448); DO(WITH, 384); DO(WITH, 320); DO(WITH, 256); DO(WITH, 192); DO(WITH, 128); DO(WITH, 64); DO(WITH, 0)

#define OPERATE(OP, AT) \
	VMOVUPD AT(SI), Y0 \
	VMOVUPD (AT+32)(SI), Y1 \
	OP AT(DX), Y0, Y0 \
	OP (AT+32)(DX), Y1, Y1 \
	VMOVUPD Y0, AT(DI) \
	VMOVUPD Y1, (AT+32)(DI)

#define ARITHMETIC(OP) \
	MOVQ out+0(FP), DI \
	MOVQ a+8(FP), SI \
	MOVQ b+16(FP), DX \
	EACH(OPERATE, OP) \
	VZEROUPPER \
	RET

// COMPARE takes eight lanes from the columns at SI and DX, and shifts their bits into AX.
#define COMPARE(PREDICATE, AT) \
	VMOVUPD AT(SI), Y0 \
	VMOVUPD (AT+32)(SI), Y1 \
	VCMPPD PREDICATE, AT(DX), Y0, Y0 \
	VCMPPD PREDICATE, (AT+32)(DX), Y1, Y1 \
	VPACKSSDW Y1, Y0, Y0 \
	VPERMQ $0xd8, Y0, Y0 \
	VMOVMSKPS Y0, R8 \
	SHLQ $8, AX \
	ORQ R8, AX

#define COMPARISON(PREDICATE) \
	MOVQ a+0(FP), SI \
	MOVQ b+8(FP), DX \
	EACH(COMPARE, PREDICATE) \
	VZEROUPPER \
	MOVQ AX, ret+16(FP) \
	RET

TEXT ·vectorAdd(SB), NOSPLIT, $0-24
	ARITHMETIC(VADDPD)

TEXT ·vectorSubtract(SB), NOSPLIT, $0-24
	ARITHMETIC(VSUBPD)

TEXT ·vectorMultiply(SB), NOSPLIT, $0-24
	ARITHMETIC(VMULPD)

TEXT ·vectorDivide(SB), NOSPLIT, $0-24
	ARITHMETIC(VDIVPD)

TEXT ·vectorLess(SB), NOSPLIT, $0-24
	COMPARISON($0x11)

TEXT ·vectorLessOrEqual(SB), NOSPLIT, $0-24
	COMPARISON($0x12)

// WITHIN clears the lanes of ALL in which some number is not from Y2 to Y3.
#define WITHIN(ALL, AT) \
	VCMPPD $0x12, AT(SI), Y2, Y0 \
	VCMPPD $0x1d, AT(SI), Y3, Y1 \
	VCMPPD $0x12, (AT+32)(SI), Y2, Y5 \
	VCMPPD $0x1d, (AT+32)(SI), Y3, Y6 \
	VANDPD Y0, Y1, Y0 \
	VANDPD Y5, Y6, Y5 \
	VANDPD Y0, Y5, Y0 \
	VANDPD Y0, ALL, ALL

TEXT ·vectorAllWithin(SB), NOSPLIT, $0-25
	MOVQ a+0(FP), SI
	VBROADCASTSD least+8(FP), Y2
	VBROADCASTSD most+16(FP), Y3
	VPCMPEQQ Y4, Y4, Y4
	EACH(WITHIN, Y4)
	VMOVMSKPD Y4, AX
	VZEROUPPER
	CMPQ AX, $15
	SETEQ ret+24(FP)
	RET
