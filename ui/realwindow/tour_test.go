//go:build unix

package realwindow

import (
	"fmt"
	"image"
	"os"
	"testing"
)

// tour goes through the window's panels, menus and dialogs.
type tour struct {
	*window
	look  string
	stops int
}

// TestNoTextOverlapsOrLeavesTheWindow takes the tour in the smallest window and in each look, and leaves a
// picture of each stop. That takes minutes, so it runs only when asked for.
func TestNoTextOverlapsOrLeavesTheWindow(t *testing.T) {
	if os.Getenv("DIORAMA_SHOTS") == "" {
		t.Skip("DIORAMA_SHOTS names no folder for its pictures")
	}
	for _, look := range []struct {
		theme string
		scale int
	}{{"dark", 1}, {"light", 1}, {"dark", 2}, {"light", 2}} {
		name := fmt.Sprint(look.theme, look.scale)
		t.Run(name, func(t *testing.T) {
			w := &tour{window: newScreen(t, image.Pt(1280, 720), look.scale), look: name}
			w.launch("")
			if look.theme == "light" {
				w.choose("View", "Light theme")
			}
			w.startScreen()
			w.menusAndPanels()
			w.play()
			w.filesAndArt()
			w.importAMap()
			w.exploreAndSweep()
			w.wholeGames()
		})
	}
}

// stop waits for a text, and checks what is then on the screen.
func (w *tour) stop(name, text string) {
	w.t.Helper()
	w.find(text)
	s := w.screen()
	w.stops++
	w.shot(fmt.Sprintf("%s-%02d-%s", w.look, w.stops, name))
	for i, a := range s.Spots {
		if a.Tip || a.Floats {
			continue
		}
		if a.Cut {
			w.t.Errorf("%s: %q leaves the window", name, a.Text)
		}
		for _, b := range s.Spots[:i] {
			if !b.Tip && !b.Floats && !areLayers(a, b) && a.Box.Inset(1).Overlaps(b.Box.Inset(1)) {
				w.t.Errorf("%s: %q overlaps %q", name, a.Text, b.Text)
			}
		}
	}
}

// areLayers reports whether two texts are colours of one line of code, each with spaces where the other stands.
func areLayers(a, b spot) bool {
	return a.Box.Min == b.Box.Min && (a.Text[0] == ' ' || b.Text[0] == ' ')
}

// glance is stop for a pop-up, which it then closes.
func (w *tour) glance(name, text string) {
	w.t.Helper()
	w.stop(name, text)
	w.key("Escape")
}

func (w *tour) startScreen() {
	w.stop("start", "Make your own")
	w.key("ctrl+o")
	w.glance("open", "Open a scene")
	w.choose("Help", "About Diorama")
	w.glance("about", "OK")
	w.choose("Help", "Manual")
	w.glance("manual", "Close")
	w.click("New game")
	w.glance("new-game", "Empty")
	w.click("Make your own")
	w.stop("tutorial", "Close the manual")
	w.key("ctrl+1")
	w.stop("empty", "No Things yet*")
	w.drag(w.findIn(leftSide, "Add an image*").Add(image.Pt(-126, 64)), w.inScene(480, 270))
	w.stop("assets", "Frames and clips…")
	w.key("ctrl+w")
	w.click("Don't save")
	w.click("Arena")
}

func (w *tour) menusAndPanels() {
	w.selectThing("hero")
	for _, menu := range [][2]string{{"File", "Quit"}, {"Edit", "Undo"}, {"Thing", "Unpack"}, {"View", "Light theme"}, {"Play", "Restart"}, {"Help", "Keys"}} {
		w.click(menu[0])
		w.glance("menu", menu[1])
	}
	w.rightClickAt(w.inScene(480, 282))
	w.glance("thing-menu", "Find uses")
	for _, popup := range [][3]string{{"F1", "keys", "Keys"}, {"ctrl+k", "search", "COMMANDS"}, {"ctrl+shift+a", "components", "Animation"},
		{"ctrl+shift+n", "add", "Empty Thing"}, {"ctrl+u", "uses", "Uses of hero"}, {"Delete", "delete", "Delete hero?"}} {
		w.key(popup[0])
		w.glance(popup[1], popup[2])
	}
	for _, dialog := range [][3]string{{"Grid size", "grid", "Set"}, {"Save as blueprint", "blueprint", "Cancel"}, {"Slice sprite", "slicer", "Done"}} {
		w.command(dialog[0])
		w.glance(dialog[1], dialog[2])
	}
	w.key("ctrl+2")
	w.stop("flow", "* nodes")
	w.key("ctrl+3")
	w.stop("studio", "New component")
	w.key("ctrl+1")
	w.doubleClickAt(w.findIn(blueprintsPanel, "ghost"))
	w.stop("blueprint", "Back to scene")
	w.click("Back to scene")
	w.selectThing("hero")
	w.click("Timeline")
	w.click("Add a clip")
	w.click("Keyframe")
	w.enter("Colour")
	w.stop("clips", "this Thing")
	w.command("Run the play-tests")
	w.stop("tests", "2 passed*")
}

func (w *tour) play() {
	w.click("Profiler")
	w.key("F5")
	w.stop("profiler", "*a tick, of the*")
	w.key("F6")
	w.click("Timeline")
	w.setValue("X", "333")
	w.key("F7")
	w.stop("scrubber", "Replay from here")
	w.clickIn(rightSide, "X")
	w.click("Why this value?")
	w.stop("why", "Each change since*")
	w.key("ctrl+2")
	w.stop("corner", "* nodes")
	w.key("ctrl+1", "F11")
	w.stop("filled", "Scene")
	w.key("F11")
	w.command("Save as play-test")
	w.glance("expect", "Call it")
	w.key("F5")
	w.glance("keep", "Keep")
}

func (w *tour) filesAndArt() {
	w.click("Console")
	w.click("Type an editor command*")
	w.enter(`editor.attach("#hero", "follow", {target: "#nobody"})`)
	w.enter("nonsense()")
	w.stop("console", "*nonsense*")
	w.click("Problems")
	w.click("Assets")
	w.stop("problems", "*#nobody*")
	w.drag(w.firstAsset("tiles"), w.inScene(100, 100))
	w.stop("tiles", "Add tile set")
	w.click("Shape: make*")
	w.glance("tile-shape", "Slope up")
	w.click("Terrain: mark*")
	w.glance("terrain", "The marks are*")
	w.click("Add tile set")
	w.glance("tile-sets", "Starter tiles")
	w.key("ctrl+w")
	w.stop("unsaved", "Don't save")
	w.click("Save")
	w.stop("save", "New folder")
	w.key("Return")
	w.stop("recent", "arena.scene.json")
	w.click("arena.scene.json")
	w.wantTitle("arena - Diorama")
	w.command("Export the game")
	w.stop("export", "Starts with")
	w.click("Only the program*")
	w.click("Export…")
	w.find("New folder")
	w.key("Return")
	w.glance("exported", "Run it")
	w.key("ctrl+i")
	w.write("bad.tmx", "<map")
	w.enter(w.dir + "/bad.tmx")
	w.glance("failure", "Cannot open*")
}

func (w *tour) importAMap() {
	w.write("cave.tmx", `<map width="20" height="10" tilewidth="16" tileheight="16"><objectgroup name="floors">
		<object id="1" x="0" y="128" width="320" height="32"/><object id="2" class="gem" x="64" y="96"/></objectgroup></map>`)
	w.key("ctrl+i")
	w.enter(w.dir + "/cave.tmx")
	w.glance("import", "WHAT COLLIDES")
}

func (w *tour) exploreAndSweep() {
	w.click("Explore")
	w.stop("explore", "Show reach")
	w.click("None: only*")
	w.scroll(w.find("score changes"), -40)
	w.stop("goals", "An expression…")
	w.enter("score changes")
	w.click("Rule")
	w.click("Choose…")
	w.enter("at most")
	w.enter("score")
	w.enter("0")
	w.stop("rule", "score is at most 0")
	w.click("Add")
	w.clickIn(bottomDock, "Start")
	w.stop("exploring", "Goal reached")
	w.clickIn(bottomDock, "Stop")
	w.stop("explored", "Broken rule")

	w.selectThing("hero")
	w.rightClickAt(w.reach("HP"))
	w.click("Sweep this value")
	w.stop("sweep", "Aim for")
	w.clickAt(w.find("Runs").Add(image.Pt(90, 0)))
	w.enter("2")
	w.clickIn(image.Rect(236, 600, 500, 700), "Sweep")
	w.stop("swept", "Click a point*")
	w.command("Reset the panels")
}

func (w *tour) wholeGames() {
	w.key("ctrl+w")
	w.click("The Last Beacon")
	w.click("Scenes")
	w.stop("scenes", "wood")
	w.scroll(image.Pt(967, 400), -36)
	w.stop("project", "Touch controls")
	w.click("Tables")
	w.stop("no-tables", "New table…")
	w.key("ctrl+1")
	w.selectThing("owl")
	w.clickAt(w.reach("Write it"))
	w.stop("dialogue", "Add a node")
	w.key("ctrl+w")
	w.click("Last Lantern")
	w.click("Tables")
	w.stop("tables", "Add a column")
}
