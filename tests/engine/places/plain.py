"""Place formulas worked out one place at a time, straight from their definitions, to hold the bitboards to."""

import ast
import math
from functools import cache

from blockgame.engine.places.bitboard import MARGIN
from blockgame.engine.rules.formula import COMPARISONS, FUNCTIONS, OPERATORS, FormulaError, bounded
from blockgame.engine.rules.shape import neighbours


class Plain:
    def __init__(self, game, formula):
        self.game = game
        self.formula = formula
        self.rules = game.current_rules
        self.board = game.board
        self.places = [(x, y) for y in range(self.board.ceiling) for x in range(self.board.width)]
        self.value = cache(self.value)
        tree = formula.tree
        self.values = {place: self.value(tree, *place) for place in self.places}

    def block(self, x, y):
        return self.board.rows[y].get(x) if 0 <= y < len(self.board.rows) else None

    def color(self, block):
        return self.rules.color_letters.find(block.mark.upper()) + 1

    def value(self, node, x, y):
        if not (-MARGIN <= x < self.board.width + MARGIN and -MARGIN <= y < self.board.ceiling + MARGIN):
            return 0

        def here(part):
            return self.value(part, x, y)

        match node:
            case ast.Constant():
                return self.formula.literal(node)
            case ast.Name():
                return bounded(self.named(node.id, x, y))
            case ast.UnaryOp(op=ast.Not()):
                return int(not here(node.operand))
            case ast.UnaryOp():
                return -here(node.operand)
            case ast.BinOp():
                return or_zero(OPERATORS[type(node.op)], here(node.left), here(node.right))
            case ast.BoolOp():
                return int((all if isinstance(node.op, ast.And) else any)(map(here, node.values)))
            case ast.Compare():
                sides = [here(side) for side in (node.left, *node.comparators)]
                return int(all(COMPARISONS[type(op)](*sides[at : at + 2]) for at, op in enumerate(node.ops)))
            case ast.IfExp():
                return here(node.body) if here(node.test) else here(node.orelse)
        return self.call(node.func.id, node.args, x, y)

    def call(self, function, arguments, x, y):
        def inner(place):
            return self.value(arguments[-1], *place)

        if function == "piece":
            return int(bool(block := self.block(x, y)) and block.piece == arguments[0].value)
        if function == "count":
            return sum(map(inner, self.places))
        if function == "lowest":
            return next((place[1] for place in self.places if inner(place)), self.board.ceiling)
        if function == "near":
            return sum(map(inner, neighbours((x, y))))
        if function == "in_group":
            return sum(map(inner, self.group(x, y)))
        values = [self.value(argument, x, y) for argument in arguments]
        if function == "at":
            return inner((x + math.floor(values[0]), y + math.floor(values[1])))
        if function == "around":
            if min(values[:2]) < 1:
                return 0
            across, up = (side // 2 for side in values[:2])
            return sum(inner((x + dx, y + dy)) for dx in range(-across, across + 1) for dy in range(-up, up + 1))
        if function == "pick":
            return values[1 + max(0, min(len(values) - 2, math.floor(values[0])))]
        return or_zero(FUNCTIONS[function], *values)

    def group(self, x, y):
        first = self.block(x, y)
        if first is None:
            return []
        group = [(x, y)]
        if first.kind in self.rules.kinds.unmatched:
            return group
        for place in group:
            for other in neighbours(place):
                block = self.block(*other)
                is_alike = block and self.color(block) == self.color(first)
                if is_alike and block.kind not in self.rules.kinds.unmatched and other not in group:
                    group.append(other)
        return group

    def named(self, name, x, y):
        block = self.block(x, y)
        if name in ("x", "y"):
            return x if name == "x" else y
        if name == "level":
            return self.game.level
        if block is None:
            return 0
        return {
            "filled": 1,
            "color": self.color(block),
            "n": block.n,
            "full": len(self.board.rows[y]) == self.board.width,
            "fresh": block.lock == self.game.placed > 0,
        }.get(name, block.kind == name)


def or_zero(function, *arguments):
    try:
        return bounded(function(*arguments))
    except (FormulaError, ZeroDivisionError):
        return 0
