@row = global [3x i32] [i32-1,i32 2,i32-3],align 4
@lanes = global <2x double> <double-1.5e-3,double 1.e+5>

define i64@sound(i32%n){%wide=sext i32 7to i64 ret i64%wide}
