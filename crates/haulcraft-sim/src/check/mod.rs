//! The checks. They see the library only through its public interface.

pub mod books;
pub mod exports;
pub mod liveness;
pub mod replicas;
pub mod rights;
pub mod saves;
