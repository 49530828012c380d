//! JSON Schema for the definitions that read more than one form.
