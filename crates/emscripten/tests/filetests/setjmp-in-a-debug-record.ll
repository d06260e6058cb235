; A deleted setjmp stays defined for a debug record.
; modes: sjlj
define i32 @f(ptr %buffer) {
  %r = call i32 @setjmp(ptr %buffer)
    #dbg_value(i32 %r, !1, !DIExpression(), !2)
  ret i32 %r
}
declare i32 @setjmp(ptr)

;>  define i32 @f(ptr %buffer) {
;> ~  %r = bitcast i32 0 to i32
;>      #dbg_value(i32 %r, !1, !DIExpression(), !2)
;> ~  ret i32 0
;>  }
;>  declare i32 @setjmp(ptr)
