target triple = "i686-pc-windows-msvc"

declare void @step()
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handlr3(...)

define void @first() personality ptr @__CxxFrameHandlr3 {
;~ error «@__CxxFrameHandlr3»: nothing declares the personality `@__CxxFrameHandlr3`
;~   help: did you mean `@__CxxFrameHandler3`?
  call void @step()
  ret void
}

define void @second() personality ptr @__CxxFrameHandlr3 {
;~ error: nothing declares the personality `@__CxxFrameHandlr3`
;~   help: did you mean `@__CxxFrameHandler3`?
  ret void
}

define void @declaration_is_wrong() personality ptr @_except_handler3 {
;~ error «@_except_handler3»: nothing declares the personality `@_except_handler3`
;~   help: the declaration spells it `@_except_handlr3`
  ret void
}
