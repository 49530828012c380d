//! Other games' recipes as Haulcraft content.
