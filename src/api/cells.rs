//! What a worksheet needs of a session: cells that run one at a time, and that together make one script.

use super::Session;
use crate::logic::{LineReader, Statement};
use crate::perm::ProductOrder;

impl Session {
    /// Cuts a cell into statements as the prompt would, so that a bare term is a query.
    ///
    /// ```
    /// let (mut session, cell) = (permlog::Session::new(), "a := (1 2)\norder(a) + ordr(a)");
    /// let mut outcomes = session.read_questions(cell).into_iter().map(|each| session.execute(each).err());
    /// let error = outcomes.nth(1).unwrap().unwrap();
    /// assert_eq!(&cell[error.span_in(cell).unwrap()], "ordr");
    /// ```
    pub fn read_questions(&self, cell: &str) -> Vec<Statement> {
        LineReader::read_all(cell, &self.engine)
    }

    /// Cuts a cell into statements as a script is, so that a bare term is a fact. Unlike a second file, it adds to
    /// the clauses so far, and the order of products that it picks holds after it.
    pub fn read_program(&mut self, cell: &str) -> Vec<Statement> {
        self.engine.read_cell(cell)
    }

    /// A cell of questions as a script that does the same, with its comments.
    ///
    /// ```
    /// let script = permlog::Session::new().script_of_questions("a := (1 2)\norder(a) % of a swap");
    /// assert_eq!(script, "a := (1 2).\n?- order(a). % of a swap");
    /// ```
    pub fn script_of_questions(&self, cell: &str) -> String {
        self.engine.script_of_typed(cell)
    }

    /// The order of products for the statements that follow.
    pub fn product_order(&self) -> ProductOrder {
        self.engine.settings.order.unwrap_or_default()
    }

    /// A number that stays the same only while statements leave nothing behind: no clause, name, setting or use of
    /// the random generator. Such statements can be left out when the session is made again.
    pub fn revision(&self) -> u64 {
        self.engine.revision()
    }
}
