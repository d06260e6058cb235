; Names that could end a label, a string or a line, or be taken for a register or a keyword.
@"quote\22 and \\ and\0Anew line # ; \1B[31m" = global i32 1
@"\01eax" = global i32 2
@"\01offset" = global i32 3
@"\01123" = global i32 4
@"größe" = global i32 5
@0 = private constant [6 x i8] c"\22\0A\\\FF1\00"
@"at@plt" = global i32 6
@"\01xmm0" = alias i32, ptr @"at@plt"
@"\01." = global i32 7

define internal i32 @"\01ptr"(ptr %"p\0A int3") {
"entry\0A int3":
  %value = load i32, ptr %"p\0A int3"
  ret i32 %value
}

define internal i32 @"nested\0A\22"() personality ptr @__CxxFrameHandler3 {
  %value = invoke i32 @"\01ptr"(ptr @"\01offset") to label %"done\0D" unwind label %"pad\0A int3"
"done\0D":
  ret i32 %value
"pad\0A int3":
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

define i32 @main() {
  %1 = load i32, ptr @"quote\22 and \\ and\0Anew line # ; \1B[31m"
  %2 = load i32, ptr @"\01eax"
  %3 = call i32 @"nested\0A\22"()
  %4 = load i32, ptr @"\01123"
  %5 = load i32, ptr @"größe"
  %6 = load i32, ptr @"\01xmm0"
  %7 = load i32, ptr @"\01."
  %8 = load i32, ptr getelementptr (i8, ptr @0, i32 1)
  %9 = add i32 %1, %2
  %10 = add i32 %9, %3
  %11 = add i32 %10, %4
  %12 = add i32 %11, %5
  %13 = add i32 %12, %6
  %14 = add i32 %13, %7
  %15 = xor i32 %8, 838818826
  %16 = sub i32 %14, 28
  %17 = or i32 %15, %16
  ret i32 %17
}

declare i32 @__CxxFrameHandler3(...)
