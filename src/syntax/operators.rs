//! The operators: SWI-Prolog's, with `in`, `:=` and `∘`.

/// How tightly an operator binds, and the loosest operands that it takes without brackets.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub priority: u32,
    pub left: u32,
    pub right: u32,
}

pub(crate) const ARGUMENT: u32 = 999;
pub(crate) const LOOSEST: u32 = 1200;

/// Factors side by side bind more tightly than `*` and less than `^`.
pub(crate) const JUXTAPOSITION: Binding = Binding { priority: 300, left: 300, right: 299 };

pub(crate) fn infix(name: &str) -> Option<Binding> {
    let neither = |priority| Binding { priority, left: priority - 1, right: priority - 1 };
    let leftward = |priority| Binding { left: priority, ..neither(priority) };
    let rightward = |priority| Binding { right: priority, ..neither(priority) };
    Some(match name {
        ":-" | "-->" => neither(1200),
        ";" | "|" => rightward(1100),
        "->" | "*->" => rightward(1050),
        "," => rightward(1000),
        ":=" => neither(990),
        "=" | "\\=" | "==" | "\\==" | "@<" | "@>" | "@=<" | "@>=" | "=.." | "is" | "in" | "=:=" | "=\\="
        | "<" | ">" | "=<" | ">=" | "=@=" | "\\=@=" => neither(700),
        ":" => rightward(200),
        "+" | "-" | "/\\" | "\\/" | "xor" => leftward(500),
        "*" | "/" | "//" | "mod" | "rem" | "div" | "<<" | ">>" | "∘" => leftward(400),
        "**" => neither(200),
        "^" => rightward(200),
        _ => return None,
    })
}

pub(crate) fn prefix(name: &str) -> Option<Binding> {
    let binding = |priority, right| Binding { priority, left: 0, right };
    Some(match name {
        ":-" | "?-" => binding(1200, 1199),
        "dynamic" | "discontiguous" | "initialization" | "table" => binding(1150, 1149),
        "\\+" => binding(900, 900),
        "-" | "+" | "\\" => binding(200, 200),
        _ => return None,
    })
}
