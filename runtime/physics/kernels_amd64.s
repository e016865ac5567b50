//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twins of kernels.go. SI is the batch and DI the motions. Y0 to Y2 hold the other's x, y and
// turn in every lane, and Y3 to Y5 the own body's. Y12 to Y15 are scratch.

// FETCH loads the motions of a lane and of the one four further on.
#define FETCH(slots, X, Y) \
	MOVL        (slots)(SI), AX; \
	MOVL        (slots+16)(SI), BX; \
	SHLQ        $4, AX; \
	SHLQ        $4, BX; \
	VMOVUPS     (DI)(AX*1), X; \
	VINSERTF128 $1, (DI)(BX*1), Y, Y

#define GATHER(slots, x, y, turn) \
	FETCH(slots, X12, Y12); \
	FETCH(slots+4, X13, Y13); \
	FETCH(slots+8, X14, Y14); \
	FETCH(slots+12, X15, Y15); \
	VUNPCKLPS Y13, Y12, y; \
	VUNPCKHPS Y13, Y12, turn; \
	VUNPCKLPS Y15, Y14, Y12; \
	VUNPCKHPS Y15, Y14, Y13; \
	VUNPCKLPD Y12, y, x; \
	VUNPCKHPD Y12, y, y; \
	VUNPCKLPD Y13, turn, turn

// PUT is the opposite of FETCH, for the x and y in pairs and the turn that an order picks.
#define PUT(slots, order, pairs, turn) \
	VSHUFPS      order, turn, pairs, Y14; \
	MOVL         (slots)(SI), AX; \
	MOVL         (slots+16)(SI), BX; \
	SHLQ         $4, AX; \
	SHLQ         $4, BX; \
	VMOVUPS      X14, (DI)(AX*1); \
	VEXTRACTF128 $1, Y14, (DI)(BX*1)

#define SCATTER(slots, x, y, turn) \
	VUNPCKLPS y, x, Y12; \
	VUNPCKHPS y, x, Y13; \
	PUT(slots, $0x04, Y12, turn); \
	PUT(slots+4, $0x5e, Y12, turn); \
	PUT(slots+8, $0xa4, Y13, turn); \
	PUT(slots+12, $0xfe, Y13, turn)

#define SHOVE(push, rub) \
	VMULPS batch_nx(SI), push, Y12; \
	VMULPS batch_ny(SI), rub, Y14; \
	VSUBPS Y14, Y12, Y12; \
	VMULPS batch_ny(SI), push, Y13; \
	VMULPS batch_nx(SI), rub, Y14; \
	VADDPS Y14, Y13, Y13; \
	VMULPS batch_easeOther(SI), Y12, Y14; \
	VMULPS batch_easeOther(SI), Y13, Y15; \
	VSUBPS Y14, Y0, Y0; \
	VSUBPS Y15, Y1, Y1; \
	VMULPS batch_easeOwn(SI), Y12, Y14; \
	VMULPS batch_easeOwn(SI), Y13, Y15; \
	VADDPS Y14, Y3, Y3; \
	VADDPS Y15, Y4, Y4

// TORQUE leaves in Y12 the turn that the impulses in Y6 to Y8 give one body.
#define TORQUE(arm, rubArm, agility) \
	VMULPS (batch_first+arm)(SI), Y6, Y12; \
	VMULPS (batch_second+arm)(SI), Y7, Y13; \
	VADDPS Y13, Y12, Y12; \
	VMULPS (rubArm)(SI), Y8, Y13; \
	VADDPS Y13, Y12, Y12; \
	VMULPS (agility)(SI), Y12, Y12

// TURNING leaves in Y12 how fast the turns part two points with some arms.
#define TURNING(armOther, armOwn) \
	VMULPS (armOwn)(SI), Y5, Y12; \
	VMULPS (armOther)(SI), Y2, Y13; \
	VSUBPS Y13, Y12, Y12

// TWIST turns both bodies by a change of impulse.
#define TWIST(change, armOther, armOwn) \
	VMOVUPS (armOther)(SI), Y13; \
	VMOVUPS (armOwn)(SI), Y14; \
	VMULPS  batch_agilityOther(SI), Y13, Y13; \
	VMULPS  batch_agilityOwn(SI), Y14, Y14; \
	VMULPS  Y13, change, Y13; \
	VMULPS  Y14, change, Y14; \
	VSUBPS  Y13, Y2, Y2; \
	VADDPS  Y14, Y5, Y5

// PARTING leaves in Y6 how fast the centres part along the normal, and in Y12 and Y13 on each axis.
#define PARTING \
	VSUBPS Y0, Y3, Y12; \
	VSUBPS Y1, Y4, Y13; \
	VMULPS batch_nx(SI), Y12, Y6; \
	VMULPS batch_ny(SI), Y13, Y14; \
	VADDPS Y14, Y6, Y6

// The frame of solveAVX2 holds these in every lane. They stand above all code, or go vet would hold them against another frame.
#define RATE 0(SP)
#define SCALE 32(SP)
#define LEAK 64(SP)
#define PER_SUBSTEP 96(SP)
#define LEAST_BIAS 128(SP)
#define ONE 160(SP)

// func warmAVX2(batches *batch, count int, speeds *motion)
TEXT ·warmAVX2(SB), NOSPLIT, $0-24
	MOVQ batches+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ speeds+16(FP), DI

next:
	GATHER(batch_other, Y0, Y1, Y2)
	GATHER(batch_own, Y3, Y4, Y5)
	VMOVUPS (batch_first+widePoint_impulse)(SI), Y6
	VMOVUPS (batch_second+widePoint_impulse)(SI), Y7
	VMOVUPS batch_rub(SI), Y8
	TORQUE(widePoint_armOther, batch_rubOther, batch_agilityOther)
	VSUBPS  Y12, Y2, Y2
	TORQUE(widePoint_armOwn, batch_rubOwn, batch_agilityOwn)
	VADDPS  Y12, Y5, Y5
	VADDPS  Y7, Y6, Y6
	SHOVE(Y6, Y8)
	SCATTER(batch_other, Y0, Y1, Y2)
	SCATTER(batch_own, Y3, Y4, Y5)
	ADDQ    $batch__size, SI
	DECQ    CX
	JNZ     next
	VZEROUPPER
	RET

// PUSH solves one point. Y6 is parting, Y8 pushed, and Y9 zero. Y15 marks the gaps that are closed.
#define PUSH(p) \
	VMOVUPS   (p+widePoint_gap)(SI), Y10; \
	VCMPPS    $0x0a, Y9, Y10, Y15; \
	VMULPS    RATE, Y10, Y11; \
	VMAXPS    LEAST_BIAS, Y11, Y11; \
	VMULPS    PER_SUBSTEP, Y10, Y10; \
	VBLENDVPS Y15, Y11, Y10, Y10; \
	VADDPS    Y10, Y6, Y10; \
	TURNING(p+widePoint_armOther, p+widePoint_armOwn); \
	VADDPS    Y10, Y12, Y12; \
	VMOVUPS   ONE, Y11; \
	VBLENDVPS Y15, SCALE, Y11, Y11; \
	VMULPS    (p+widePoint_mass)(SI), Y11, Y11; \
	VMULPS    Y11, Y12, Y12; \
	VMOVUPS   (p+widePoint_impulse)(SI), Y10; \
	VANDPS    LEAK, Y15, Y11; \
	VMULPS    Y11, Y10, Y11; \
	VSUBPS    Y11, Y10, Y11; \
	VSUBPS    Y12, Y11, Y11; \
	VMAXPS    Y9, Y11, Y11; \
	VMOVUPS   Y11, (p+widePoint_impulse)(SI); \
	VSUBPS    Y10, Y11, Y10; \
	TWIST(Y10, p+widePoint_armOther, p+widePoint_armOwn); \
	VADDPS    Y10, Y8, Y8

// func solveAVX2(batches *batch, count int, speeds *motion, soft *softness, perSubstep, leastBias float32)
TEXT ·solveAVX2(SB), NOSPLIT, $192-40
	MOVQ         batches+0(FP), SI
	MOVQ         count+8(FP), CX
	MOVQ         speeds+16(FP), DI
	MOVQ         soft+24(FP), AX
	VBROADCASTSS softness_rate(AX), Y0
	VMOVUPS      Y0, RATE
	VBROADCASTSS softness_scale(AX), Y0
	VMOVUPS      Y0, SCALE
	VBROADCASTSS softness_leak(AX), Y0
	VMOVUPS      Y0, LEAK
	VBROADCASTSS perSubstep+32(FP), Y0
	VMOVUPS      Y0, PER_SUBSTEP
	VDIVPS       Y0, Y0, Y0
	VMOVUPS      Y0, ONE
	VBROADCASTSS leastBias+36(FP), Y0
	VMOVUPS      Y0, LEAST_BIAS
	VXORPS       Y9, Y9, Y9

next:
	GATHER(batch_other, Y0, Y1, Y2)
	GATHER(batch_own, Y3, Y4, Y5)
	PARTING
	VMULPS batch_nx(SI), Y13, Y7
	VMULPS batch_ny(SI), Y12, Y14
	VSUBPS Y14, Y7, Y7             // sliding
	VXORPS Y8, Y8, Y8

	PUSH(batch_first)
	VMOVUPS batch_easeOther(SI), Y12
	VADDPS  batch_easeOwn(SI), Y12, Y12
	VMULPS  Y12, Y10, Y12
	VADDPS  Y12, Y6, Y6
	PUSH(batch_second)

	VADDPS  (batch_first+widePoint_impulse)(SI), Y11, Y11 // the load
	VMAXPS  batch_peak(SI), Y11, Y12
	VMOVUPS Y12, batch_peak(SI)
	VMULPS  batch_friction(SI), Y11, Y11
	TURNING(batch_rubOther, batch_rubOwn)
	VADDPS  Y7, Y12, Y12
	VMULPS  batch_rubMass(SI), Y12, Y12
	VMOVUPS batch_rub(SI), Y10
	VSUBPS  Y12, Y10, Y12
	VMINPS  Y11, Y12, Y12
	VSUBPS  Y11, Y9, Y11
	VMAXPS  Y11, Y12, Y12
	VMOVUPS Y12, batch_rub(SI)
	VSUBPS  Y10, Y12, Y10
	TWIST(Y10, batch_rubOther, batch_rubOwn)

	SHOVE(Y8, Y10)
	SCATTER(batch_other, Y0, Y1, Y2)
	SCATTER(batch_own, Y3, Y4, Y5)
	ADDQ $batch__size, SI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

#define GAP(p) \
	TURNING(p+widePoint_armOther, p+widePoint_armOwn); \
	VADDPS  Y6, Y12, Y12; \
	VADDPS  (p+widePoint_start)(SI), Y12, Y12; \
	VMOVUPS Y12, (p+widePoint_gap)(SI)

// func measureAVX2(batches *batch, count int, moves *motion)
TEXT ·measureAVX2(SB), NOSPLIT, $0-24
	MOVQ batches+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ moves+16(FP), DI

next:
	GATHER(batch_other, Y0, Y1, Y2)
	GATHER(batch_own, Y3, Y4, Y5)
	PARTING
	GAP(batch_first)
	GAP(batch_second)
	ADDQ $batch__size, SI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET
