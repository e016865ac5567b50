
// unpacking returns a stream that takes the packed player and gives its WebAssembly. The player is packed in
// parts, each listed as [packed size, size], so that every core can unpack one as soon as it has come.
function unpacking(parts) {
	const source = `${unpack}; onmessage = ({data}) => { const out = unpack(...data); postMessage(out, [out.buffer]); close(); }`;
	const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
	const inWorker = (input, size) => new Promise((resolve, reject) => {
		const worker = new Worker(address);
		worker.onmessage = ({ data }) => resolve(data);
		worker.onerror = () => reject(new Error("the player is damaged"));
		worker.postMessage([input, size], [input.buffer]);
	});
	const waiting = parts.map(([packed, size]) => ({ input: new Uint8Array(packed), filled: 0, size }));
	let given = Promise.resolve();
	return new TransformStream({
		transform(bytes, next) {
			while (bytes.length > 0 && waiting.length > 0) {
				const part = waiting[0], taken = bytes.subarray(0, part.input.length - part.filled);
				part.input.set(taken, part.filled);
				part.filled += taken.length, bytes = bytes.subarray(taken.length);
				if (part.filled === part.input.length) {
					given = Promise.all([inWorker(waiting.shift().input, part.size), given]).then(([out]) => next.enqueue(out));
				}
			}
		},
		flush: () => waiting.length > 0 ? Promise.reject(new Error("the player is cut short")) : given,
	});
}

// unpack returns the content, whose size is known, of a file made by `xz --format=lzma --lzma1=lc=3,lp=0,pb=0`.
// Browsers can all read gzip, but its short window leaves the player half as large again.
function unpack(input, size) {
	const out = new Uint8Array(size);
	let written = 0, read = 18; // after a header of 13 bytes, a zero, and the first code

	// The range decoder. Each kind of bit has a chance of being 0, in 2048ths, which follows what has been read.
	// Its two numbers have no sign, but are kept as signed ones, which the browser holds in registers.
	const coder = Int32Array.of(-1, new DataView(input.buffer).getInt32(14)), RANGE = 0, CODE = 1;
	const MATCH = 0, REPEAT = 12, NOT_LATEST = 24, NOT_SECOND = 36, NOT_THIRD = 48, LONG = 60, SLOT = 72, NEAR = 328, ALIGN = 444,
		LENGTH = 460, REPEAT_LENGTH = 736, LITERAL = 1012;
	const chances = new Uint16Array(LITERAL + 8 * 0x300).fill(1024);
	// descend reads bits down a tree of chances, from a node until it reaches one numbered end or more.
	// Masks stand in for branches, since no processor can guess these bits.
	const descend = (kind, node, end) => {
		let range = coder[RANGE], code = coder[CODE];
		while (node < end) {
			if (range >>> 24 === 0) range <<= 8, code = code << 8 | input[read++];
			const chance = chances[kind + node], bound = Math.imul(range >>> 11, chance), one = -(code >>> 0 >= bound >>> 0) | 0;
			range = bound + (range - bound - bound & one) | 0;
			code = code - (bound & one) | 0;
			chances[kind + node] = chance + (2048 - (2017 & one) - chance >> 5);
			node = node + node - one;
		}
		coder[RANGE] = range, coder[CODE] = code;
		return node;
	};
	const bit = (kind) => descend(kind - 1, 1, 2) - 2;
	const highFirst = (kind, count) => descend(kind, 1, 1 << count) - (1 << count);
	const evenBits = (count) => {
		let value = 0, range = coder[RANGE], code = coder[CODE];
		while (count--) {
			if (range >>> 24 === 0) range <<= 8, code = code << 8 | input[read++];
			range = range >>> 1 | 0;
			const one = ~(code - range >> 31);
			code = code - (range & one) | 0;
			value = value + value - one;
		}
		coder[RANGE] = range, coder[CODE] = code;
		return value;
	};
	const lowFirst = (kind, count) => {
		const bits = highFirst(kind, count);
		let value = 0;
		for (let i = 0; i < count; i++) value = value << 1 | bits >> i & 1;
		return value;
	};

	const length = (kind) => 2 + (!bit(kind) ? highFirst(kind + 2, 3) : !bit(kind + 1) ? 8 + highFirst(kind + 10, 3) : 16 + highFirst(kind + 18, 8));
	const distance = (count) => {
		const slot = highFirst(SLOT + 64 * Math.min(count - 2, 3), 6), bits = (slot >> 1) - 1, base = (2 | slot & 1) << bits;
		if (slot < 4) return slot + 1;
		return base + 1 + (slot < 14 ? lowFirst(NEAR + base - slot, bits) : evenBits(bits - 4) << 4 | lowFirst(ALIGN, 4));
	};
	// The state sums up the last few steps; from 7 on, the last was a copy. The four latest distances can be repeated.
	let state = 0, latest = 1, second = 1, third = 1, fourth = 1;
	const literal = () => {
		const kind = LITERAL + 0x300 * (written && out[written - 1] >> 5);
		let node = 1;
		for (let guide = state < 7 ? 0 : out[written - latest], guided = state >= 7; guided && node < 256; guide <<= 1) {
			const expected = guide >> 7 & 1;
			node = descend(kind + (256 << expected), node, 2 * node);
			guided = (node & 1) === expected;
		}
		out[written++] = descend(kind, node, 256);
		state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
	};
	const copy = () => {
		let count = 1;
		if (!bit(REPEAT + state)) {
			count = length(LENGTH);
			fourth = third, third = second, second = latest, latest = distance(count);
			state = state < 7 ? 7 : 10;
		} else {
			const older = bit(NOT_LATEST + state), was = latest;
			if (older) {
				if (!bit(NOT_SECOND + state)) latest = second;
				else if (!bit(NOT_THIRD + state)) latest = third, third = second;
				else latest = fourth, fourth = third, third = second;
				second = was;
			}
			if (older || bit(LONG + state)) count = length(REPEAT_LENGTH);
			state = state >= 7 ? 11 : count > 1 ? 8 : 9;
		}
		if (latest < 1 || latest > written) throw new Error("the player is damaged");
		const end = written + count, back = latest;
		if (count > 32 && back >= count) out.copyWithin(written, written - back, end - back);
		else for (let at = written; at < end; at++) out[at] = out[at - back];
		written = end;
	};

	while (written < size && read <= input.length) bit(MATCH + state) ? copy() : literal();
	if (written !== size) throw new Error("the player is damaged");
	return out;
}
