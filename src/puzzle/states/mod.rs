//! States, and the notations that they are read and written in.

pub(super) mod colour_list;
pub(super) mod colour_scheme;
pub(super) mod cubies;
pub(super) mod masks;
pub(super) mod reading;
pub(super) mod state;
pub(super) mod stickers;
pub(super) mod tiles;
