//! The chained setters that everything in a scene has.

/// Writes `pub fn field(&mut self, field: Type) -> &mut Self` for each field listed.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $field(&mut self, $field: $type) -> &mut Self {
            self.$field = $field.into();
            self
        }
    )*};
}
