//go:build unix

package realwindow

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

func TestATableIsEditedReloadedAndTranslated(t *testing.T) {
	w := newDesktop(t)
	items := "id,Name,Price,Rare\n"
	for n := range 30 {
		items += fmt.Sprintf("item%d,Potion of kind %d,%d,no\n", n, n, 100+n)
	}
	w.write("items.csv", items)
	w.write("diorama.json", `{"version": 1, "start": "shop.scene.json", "tables": {"items": "items.csv"}}`)
	w.write("shop.scene.json", `{"version": 14, "objects": [{"name": "sign", "x": 400, "y": 200,
		"components": [{"type": "text", "fields": {"text": "Only {row('items', 'item1').price} gold"}}, {"type": "inventory", "fields": {"items": [{"item": "item2", "count": 3}]}}]}]}`)
	w.launch("shop.scene.json")
	w.click("Tables")
	w.find("Potion of kind 3")

	w.write("items.csv", strings.Replace(items, "kind 3,103", "sleep,1O3", 1))
	w.find("Potion of sleep")
	w.shot("tables")
	w.click("1O3")
	w.typeText("75")
	w.shot("tables-typing")
	w.key("Tab", "space")
	w.doubleClickAt(w.find("item1"))
	w.enter("elixir")
	w.rightClickAt(w.find("Price"))
	w.click("Rename…")
	w.enter("Cost")
	w.find("Cost")
	w.key("ctrl+s")
	w.until("the saved files", func(screen) bool {
		return strings.Contains(w.read("items.csv"), "item3,Potion of sleep,75,yes\n") && strings.Contains(w.read("shop.scene.json"), "row('items', 'elixir').cost")
	})

	w.click("More tables")
	w.click("Translate the game…")
	w.enter("de")
	w.clickAt(w.find("de").Add(image.Pt(0, 24)))
	w.enter("Ausverkauft")
	w.shot("translations")
	w.click("Preview")
	w.key("Down", "Down", "Return")
	w.selectThing("sign")
	w.shot("translated")
	w.clickAt(w.reach("Edit in a grid"))
	w.find("item2")
	w.shot("list-grid")
}

func TestAShopIsMadeFromATableWithNoExpressionTyped(t *testing.T) {
	w := newDesktop(t)
	w.write("items.csv", "id,Name,Price\nsword,Sword,30\naxe,Axe,12\n")
	w.write("diorama.json", `{"version": 1, "start": "shop.scene.json", "tables": {"items": "items.csv"}}`)
	w.write("shop.scene.json", `{"variables": {"gold": 50}, "objects": [{"name": "hero", "components": [{"type": "inventory"}]}]}`)
	w.launch("shop.scene.json")
	w.rightClickAt(w.inScene(450, 270))
	w.click("Menu or control…")
	w.click("List")
	w.clickAt(w.reach("Choose…"))
	w.enter("items")
	w.click("Blueprints")
	w.doubleClickAt(w.findIn(blueprintsPanel, "row"))
	w.setValue("Label", "Buy ")
	w.click("Insert a value*")
	w.find("“Sword”")
	w.enter("name")

	w.key("ctrl+2")
	w.click("Add the first node")
	w.enter("pressed")
	next := func(search string) {
		w.key("Tab")
		w.find("Add a node after*")
		w.enter(search)
	}
	next("if")
	w.key("Return")
	w.enter("gold at least")
	w.enter("price")
	next("inventory add")
	w.clickAt(image.Pt(1261, w.findIn(rightSide, "Item").Y))
	w.enter("id")
	w.setValue("On", "hero")
	w.find("→ hero, in the scene")
	w.click("Fit*")
	next("take gold")
	w.clickIn(rightSide, "gold − 1")
	w.click("1")
	w.enter("price")
	w.shot("shop-flow")

	w.key("F5")
	w.find("Stop")
	for _, y := range []float64{155, 155, 215} { // the second sword costs too much
		w.clickAt(w.inScene(450, y))
	}
	w.click("Type an expression*")
	w.enter("vars.gold + find('#hero').get('inventory').items.map(s => s.item + s.count)")
	w.find(`"8sword1,axe1"`)
}
