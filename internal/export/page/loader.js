
// The page's side of the player. A page that sets diorama.args or diorama.files before this script
// gives the game its command line, and files such as play-tests.
globalThis.diorama = {
	args: [],
	files: {},
	...globalThis.diorama,

	// start fetches the pieces of the player and of the game, and runs it.
	async start(player, game) {
		const progress = document.getElementById("progress");
		progress.max = [...player, ...game].reduce((sum, piece) => sum + piece.size, 0);
		const download = (pieces) => {
			const { readable, writable } = new TransformStream({
				transform(bytes, out) {
					progress.value += bytes.length;
					out.enqueue(bytes);
				},
			});
			(async () => {
				for (const { name } of pieces) {
					const response = await fetch(name);
					if (!response.ok) throw new Error(`${name} is missing`);
					await response.body.pipeTo(writable, { preventClose: true, preventAbort: true });
				}
				await writable.close();
			})().catch((error) => this.fail(`The game could not be loaded: ${error.message}.`));
			return readable;
		};
		if (location.protocol === "file:") {
			return this.fail("A browser does not run this game from a folder. Upload it to a site, or use Play in browser in Diorama.");
		}
		if (!globalThis.WebAssembly || !globalThis.Worker || !globalThis.TransformStream || !globalThis.WebGL2RenderingContext) {
			return this.fail("This browser is too old for the game.");
		}
		try {
			const go = new Go();
			const code = new Response(download(player).pipeThrough(unpacking(playerParts)), { headers: { "Content-Type": "application/wasm" } });
			const [{ instance }, archive] = await Promise.all([
				WebAssembly.instantiateStreaming(code, go.importObject),
				new Response(download(game)).arrayBuffer(),
			]);
			this.files["game.zip"] = new Uint8Array(archive);
			go.argv = ["game", ...this.args];
			go.exit = (code) => {
				this.exitCode = code;
				this.fail(code === 0 ? "The game has ended." : "The game has stopped.");
			};
			await go.run(instance);
		} catch (error) {
			this.fail(`The game could not be started: ${error.message}`);
		}
	},

	// drawn is called after each frame, with its cost. A page that sets diorama.frames to a list gets them there.
	drawn(tickMs, listMs, handOverMs, drawCalls, things, frame) {
		if (!this.firstFrameMs) this.uncover();
		this.frames?.push({ tickMs, listMs, handOverMs, drawCalls, things, frame });
	},

	uncover() {
		this.firstFrameMs = performance.now();
		document.getElementById("cover").classList.add("gone");
		const canvas = document.querySelector("canvas"), full = document.getElementById("full");
		canvas.focus({ preventScroll: true });
		for (const kind of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
			canvas.addEventListener(kind, (event) => {
				this.touches = [...event.targetTouches];
				if (kind === "touchstart") this.newTouches.push(...event.changedTouches);
			});
		}
		full.hidden = !document.fullscreenEnabled;
		full.onclick = () => {
			document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
			canvas.focus();
		};
		// The button comes for a moment at the start, and when the pointer is near it, so that it hides nothing in play.
		let fading;
		const showButton = () => {
			full.classList.add("shown");
			clearTimeout(fading);
			fading = setTimeout(() => full.classList.remove("shown"), 2500);
		};
		const near = (event) => {
			const box = full.getBoundingClientRect();
			if (Math.hypot(event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2) < 120) showButton();
		};
		addEventListener("pointermove", near);
		addEventListener("pointerup", near);
		showButton();
	},

	touches: [],
	newTouches: [],

	// fingers returns the id, x and y of each finger that is down, or has tapped since the last call.
	// Ebitengine would miss a tap within one frame, and hold on to a touch that the system has cancelled.
	fingers() {
		const all = new Map([...this.newTouches.splice(0), ...this.touches].map((touch) => [touch.identifier, touch]));
		return [...all].flatMap(([id, touch]) => [id, touch.clientX * devicePixelRatio, touch.clientY * devicePixelRatio]);
	},

	// fail covers the game with a message. The first one stays, since it names the cause.
	fail(message) {
		if (this.failure) return;
		this.failure = message;
		document.getElementById("cover").classList.remove("gone");
		document.getElementById("progress").hidden = true;
		document.getElementById("message").textContent = message;
		document.getElementById("again").hidden = false;
		document.getElementById("again").onclick = () => location.reload();
		if (document.fullscreenElement) document.exitFullscreen(); // a full canvas would hide the message
	},

	// save downloads a file.
	save(name, text) {
		const link = document.createElement("a");
		link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
		link.download = name;
		link.click();
		setTimeout(() => URL.revokeObjectURL(link.href), 60000);
	},
};
