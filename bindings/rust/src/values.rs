// SPDX-License-Identifier: MIT
//! C's enums and flags, to which a later libevc may add values.

macro_rules! enumeration {
    (
        $(#[$doc:meta])*
        $name:ident: $raw:ty { $($(#[$variant_doc:meta])* $variant:ident = $constant:ident,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            /// A value of a later libevc.
            #[non_exhaustive]
            Other($raw),
        }

        impl $name {
            pub(crate) fn from_raw(raw: $raw) -> Self {
                match raw {
                    $(evc_sys::$constant => Self::$variant,)*
                    _ => Self::Other(raw),
                }
            }

            /// Its value in C.
            pub fn to_raw(self) -> $raw {
                match self {
                    $(Self::$variant => evc_sys::$constant,)*
                    Self::Other(raw) => raw,
                }
            }
        }
    };
}

macro_rules! flags {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$flag_doc:meta])* $flag:ident = $constant:ident,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            $(
                $(#[$flag_doc])*
                pub fn $flag(self) -> bool {
                    self.0 & evc_sys::$constant != 0
                }
            )*

            /// All of the bits, as in C, with any that have no method here.
            pub fn bits(self) -> u32 {
                self.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                let mut set = f.debug_set();
                $(if self.$flag() {
                    set.entry(&format_args!(stringify!($flag)));
                })*
                set.finish()
            }
        }
    };
}

#[test]
fn a_later_value_is_kept() {
    assert_eq!(crate::State::from_raw(99), crate::State::Other(99));
    assert_eq!(crate::State::from_raw(99).to_raw(), 99);
}
