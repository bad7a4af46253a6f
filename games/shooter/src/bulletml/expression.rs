//! BulletML's numbers: `2 + $rank * ($1 - $rand)`.

/// Keeps the recursion of parsing and evaluating shallow.
const LONGEST: usize = 400;
/// Every result is held within this, so that no figure in the game becomes infinite.
const GREATEST: f64 = 1e7;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Number(f64),
    Variable(Variable),
    Operation(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Variable {
    Rand,
    Rank,
    /// Counted from 0.
    Parameter(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Operators by precedence, loosest first.
const LEVELS: [&[(char, Operator)]; 2] = [
    &[('+', Operator::Add), ('-', Operator::Subtract)],
    &[('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)],
];

impl Expression {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        if text.len() > LONGEST {
            return Err(format!("a number is at most {LONGEST} characters long"));
        }
        let mut parser = Parser { rest: &text };
        let whole = parser.chain(0).filter(|_| parser.rest.trim().is_empty());
        whole.ok_or_else(|| match parser.rest.trim() {
            _ if text.is_empty() => "a number is missing here".into(),
            "" => format!("the number `{text}` stops short"),
            rest => format!("the number `{text}` cannot be read from `{rest}` on"),
        })
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self::Operation(Operator::Subtract, Box::new([self, other]))
    }

    pub(super) fn negated(self) -> Self {
        Self::Number(0.0).minus(self)
    }

    /// Its value, counting the work in `steps`. Dividing by zero gives 0.
    pub(super) fn value(&self, read: &mut impl FnMut(Variable) -> f64, steps: &mut u32) -> f64 {
        *steps += 1;
        let value = match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => read(*variable),
            Self::Operation(operator, sides) => {
                let (left, right) = (sides[0].value(read, steps), sides[1].value(read, steps));
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Divide => left / right,
                    Operator::Remainder => left % right,
                }
            }
        };
        if value.is_finite() { value.clamp(-GREATEST, GREATEST) } else { 0.0 }
    }
}

/// Recursive descent. On failure, `rest` is what could not be read.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// Operands joined by the operators of one level, from left to right.
    fn chain(&mut self, level: usize) -> Option<Expression> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.chain(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(*sign)) {
            left = Expression::Operation(operator, Box::new([left, self.chain(level + 1)?]));
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Expression> {
        if self.take('-') {
            return self.operand().map(Expression::negated);
        }
        if self.take('+') {
            return self.operand();
        }
        if self.take('(') {
            return self.chain(0).filter(|_| self.take(')'));
        }
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '.' || c == '$';
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        let operand = match word.strip_prefix('$') {
            Some("rand") => Expression::Variable(Variable::Rand),
            Some("rank") => Expression::Variable(Variable::Rank),
            Some(number) => Expression::Variable(Variable::Parameter(
                number.parse::<u8>().ok()?.checked_sub(1)?,
            )),
            None => Expression::Number(word.parse().ok().filter(|n: &f64| n.is_finite())?),
        };
        self.rest = rest;
        Some(operand)
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }
}
