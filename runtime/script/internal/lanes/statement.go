package lanes

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
)

// statements compiles a list in the present scope. At the first that is unsupported, the lanes that
// come to it drop out, and the result is false.
func (c *compiler) statements(list []ast.Statement) (whole bool) {
	exits := c.exits
	defer func() {
		if !whole {
			if fault := recover(); fault != (unsupported{}) {
				panic(fault)
			}
			c.exits = exits
			c.emit(func(r *run) { r.drop(r.live) })
		}
	}()
	c.hoist(list)
	for _, s := range list {
		c.statement(s)
	}
	return true
}

// hoist makes the names that some statements declare hide those outside, before they have values.
func (c *compiler) hoist(list []ast.Statement) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			c.scope.names[s.Function.Name.Name.String()] = &name{constant: true, function: s.Function, within: c.scope}
		case *ast.LexicalDeclaration:
			for _, binding := range s.List {
				syntax.Bound(binding, func(id *ast.Identifier) { c.scope.names[id.Name.String()] = &name{constant: true} })
			}
		case *ast.ClassDeclaration:
			panic(unsupported{})
		}
	}
}

// branch returns the steps of a statement that only some lanes run.
func (c *compiler) branch(s ast.Statement) []step {
	list := []ast.Statement{s}
	if block, ok := s.(*ast.BlockStatement); ok {
		list = block.List
	}
	return c.block(func() { c.statements(list) })
}

func (c *compiler) statement(s ast.Statement) {
	defer c.descend()()
	switch s := s.(type) {
	case nil, *ast.EmptyStatement, *ast.FunctionDeclaration:
	case *ast.ExpressionStatement:
		c.effect(s.Expression)
	case *ast.LexicalDeclaration:
		c.declare(s)
	case *ast.BlockStatement:
		steps := c.branch(s)
		c.emit(func(r *run) { r.block(steps, r.live) })
	case *ast.IfStatement:
		holds, then, otherwise := c.test(s.Test), c.branch(s.Consequent), c.branch(s.Alternate)
		c.emit(func(r *run) {
			yes, no := r.live&*holds, r.live&^*holds
			yes, no = r.block(then, yes), r.block(otherwise, no)
			r.live = (yes | no) & r.valid
		})
	case *ast.ReturnStatement:
		require(s.Argument == nil)
		c.returns = true
		c.emit(func(r *run) { r.live = 0 })
	case *ast.BranchStatement:
		c.jump(s)
	case *ast.SwitchStatement:
		c.switchStatement(s)
	case *ast.WhileStatement:
		c.forStatement(&ast.ForStatement{Test: s.Test, Body: s.Body})
	case *ast.ForStatement:
		c.forStatement(s)
	case *ast.ForOfStatement:
		c.forOf(s)
	default:
		panic(unsupported{})
	}
}

func (c *compiler) declare(s *ast.LexicalDeclaration) {
	for _, binding := range s.List {
		declared := c.scope.names[syntax.Name(binding.Target)]
		require(declared != nil)
		if arrow, ok := binding.Initializer.(*ast.ArrowFunctionLiteral); ok {
			declared.function, declared.within = arrow, c.scope
			continue
		}
		o := c.expression(binding.Initializer)
		if _, isSum := binding.Initializer.(*ast.BinaryExpression); !isSum { // a sum's column is its own
			o = c.copyOf(o)
		}
		declared.operand, declared.constant = o, s.Token == token.CONST
	}
}

// effect compiles an assignment, and returns what it assigns.
func (c *compiler) effect(n ast.Expression) operand {
	defer c.descend()()
	switch n := n.(type) {
	case *ast.AssignExpression:
		if inner, chained := n.Right.(*ast.AssignExpression); chained && n.Operator == token.ASSIGN {
			return c.assign(n.Left, c.effect(inner))
		} else if n.Operator == token.ASSIGN {
			return c.assign(n.Left, c.expression(n.Right))
		}
		return c.assign(n.Left, c.operate(n.Operator, c.expression(n.Left), c.expression(n.Right)))
	case *ast.UnaryExpression:
		op, counts := map[token.Token]token.Token{token.INCREMENT: token.PLUS, token.DECREMENT: token.MINUS}[n.Operator]
		require(counts)
		return c.assign(n.Operand, c.operate(op, c.expression(n.Operand), operand{numbers: filled(1.0)}))
	}
	panic(unsupported{})
}

func (c *compiler) assign(to ast.Expression, o operand) operand {
	if dot, ok := to.(*ast.DotExpression); ok {
		c.write(c.home(dot), o)
		return o
	}
	declared := c.scope.find(syntax.Name(to))
	require(declared != nil && !declared.constant)
	take := declared.taking(o)
	c.emit(func(r *run) { take(r.live) })
	return o
}

// exit gathers the lanes that leave a loop or a switch, and those that go on to a loop's next turn.
type exit struct {
	isLoop          bool
	left, continued mask
}

// within compiles what lies in a loop or a switch.
func (c *compiler) within(x *exit, compile func()) {
	c.exits = append(c.exits, x)
	compile()
	c.exits = c.exits[:len(c.exits)-1]
}

func (c *compiler) jump(s *ast.BranchStatement) {
	require(s.Label == nil)
	var to *mask
	for _, x := range c.exits {
		if s.Token == token.BREAK {
			to = &x.left
		} else if x.isLoop {
			to = &x.continued
		}
	}
	require(to != nil)
	c.emit(func(r *run) { *to, r.live = *to|r.live, 0 })
}

func (c *compiler) switchStatement(s *ast.SwitchStatement) {
	subject, x := c.expression(s.Discriminant), &exit{}
	tests, bodies, entries := make([]*mask, len(s.Body)), make([][]step, len(s.Body)), make([]mask, len(s.Body))
	for i, clause := range s.Body {
		for _, statement := range clause.Consequent { // what is declared here would be seen by the other clauses
			switch statement.(type) {
			case *ast.LexicalDeclaration, *ast.FunctionDeclaration, *ast.ClassDeclaration:
				panic(unsupported{})
			}
		}
		if clause.Test != nil {
			tests[i] = c.operate(token.STRICT_EQUAL, subject, c.expression(clause.Test)).test
		}
		c.within(x, func() { bodies[i] = c.block(func() { c.statements(clause.Consequent) }) })
	}
	c.emit(func(r *run) {
		unmatched, falling := r.live, mask(0)
		for i, test := range tests {
			if entries[i] = 0; test != nil {
				entries[i], unmatched = unmatched&*test, unmatched&^*test
			}
		}
		x.left = 0
		for i, body := range bodies {
			if tests[i] == nil {
				entries[i], unmatched = unmatched, 0
			}
			falling = r.block(body, falling|entries[i])
		}
		r.live = (falling | unmatched | x.left) & r.valid
	})
}

// loop compiles a loop. Enter returns which of some lanes take a turn, given its number.
func (c *compiler) loop(enter func(r *run, turn int, lanes mask) mask, body ast.Statement, update []step) {
	var steps []step
	x := &exit{isLoop: true}
	c.within(x, func() { steps = c.branch(body) })
	c.emit(func(r *run) {
		x.left = 0
		for turn, lanes := 0, r.live; lanes != 0; turn++ {
			going := enter(r, turn, lanes)
			if r.passes++; r.passes > mostPasses {
				r.live = going & r.valid
				r.drop(going)
			}
			x.left, x.continued = x.left|lanes&^going, 0
			lanes = r.block(steps, going)
			lanes = r.block(update, lanes|x.continued)
		}
		r.live = x.left & r.valid
	})
}

func (c *compiler) forStatement(s *ast.ForStatement) {
	steps := c.block(func() {
		if first, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			c.hoist([]ast.Statement{&first.LexicalDeclaration})
			c.declare(&first.LexicalDeclaration)
		} else {
			require(s.Initializer == nil)
		}
		var holds *mask
		test := c.block(func() { holds = c.test(s.Test) })
		update := c.block(func() {
			if s.Update != nil {
				c.effect(s.Update)
			}
		})
		c.loop(func(r *run, _ int, lanes mask) mask {
			lanes = r.block(test, lanes)
			return lanes & *holds
		}, s.Body, update)
	})
	c.emit(func(r *run) { r.block(steps, r.live) })
}

// forOf compiles a loop over what findAll gives.
func (c *compiler) forOf(s *ast.ForOfStatement) {
	declaration, declares := s.Into.(*ast.ForDeclaration)
	source, calls := s.Source.(*ast.CallExpression)
	require(declares && calls && len(source.ArgumentList) == 1 && syntax.Name(declaration.Target) != "")
	steps := c.block(func() {
		item := &name{operand: operand{things: filled(noThing)}, constant: true}
		c.scope.names[syntax.Name(declaration.Target)] = item
		require(c.free(source.Callee) == "findAll")
		found := c.findAll(literal(source.ArgumentList[0]))
		c.loop(func(_ *run, turn int, lanes mask) mask {
			if turn == len(*found) {
				return 0
			}
			item.things.fill((*found)[turn])
			return lanes
		}, s.Body, nil)
	})
	c.emit(func(r *run) { r.block(steps, r.live) })
}
