// SPDX-License-Identifier: MIT
//! Each macro declares what it is given, and for the tests says the same as assertions in C.

macro_rules! constants {
    ($($name:ident: $type:ty = $value:expr;)*) => {
        $(pub const $name: $type = $value;)*

        #[cfg(test)]
        fn constant_claims() -> Vec<String> {
            vec![$(probe::constant(stringify!($name), $name)),*]
        }
    };
}

macro_rules! opaque {
    ($($name:ident),* $(,)?) => {$(
        #[repr(C)]
        #[derive(Debug)]
        pub struct $name {
            _data: [u8; 0],
            _marker: PhantomData<(*mut u8, PhantomPinned)>,
        }

        #[cfg(test)]
        probe::spell!($name, concat!("struct ", stringify!($name)));
    )*};
}

macro_rules! structs {
    ($($name:ident { $($member:ident: $type:ty,)* })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, Debug)]
            pub struct $name {
                $(pub $member: $type,)*
            }

            #[cfg(test)]
            probe::spell!($name, concat!("struct ", stringify!($name)));
        )*

        #[cfg(test)]
        fn struct_claims() -> Vec<String> {
            let mut claims = Vec::new();
            $(
                // SAFETY: zero is a value of each number, pointer and bool.
                let whole: $name = unsafe { std::mem::zeroed() };
                claims.push(probe::size(&whole));
                $(claims.push(probe::member(&whole, &whole.$member, stringify!($member)));)*
            )*
            claims
        }
    };
}

macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        extern "C" {
            $(pub fn $name($($argument: $type),*) $(-> $result)?;)*
        }

        #[cfg(test)]
        fn function_claims() -> Vec<String> {
            use probe::Spelled;
            vec![$(probe::function(
                stringify!($name),
                &[$(<$type>::spelling()),*],
                &[$(<$result>::spelling())?],
            )),*]
        }
    };
}
