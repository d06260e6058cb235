; An invoke keeps the user's numbers and comments.
; modes: exceptions
define i32 @f() personality ptr null {
  %1 = invoke i32 @g() to label %2 unwind label %3 ; may throw
2:
  ret i32 %1
3:
  %4 = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %4
}
declare i32 @g()

;>  define i32 @f() personality ptr null {
;> +  store i32 0, ptr @__THREW__, align 4
;> ~  %1 = call cc99 i32 @__invoke_i32(ptr @g) ; may throw
;> +  %threw = load i32, ptr @__THREW__, align 4
;> +  store i32 0, ptr @__THREW__, align 4
;> +  %thrown = icmp eq i32 %threw, 1
;> +  br i1 %thrown, label %3, label %2
;>  2:
;>    ret i32 %1
;>  3:
;> +  %exception = call ptr @__cxa_find_matching_catch_2()
;> +  %pair = insertvalue { ptr, i32 } poison, ptr %exception, 0
;> +  %selector = call i32 @getTempRet0()
;> ~  %4 = insertvalue { ptr, i32 } %pair, i32 %selector, 1
;> +  %exception.1 = extractvalue { ptr, i32 } %4, 0
;> +  call void @__resumeException(ptr %exception.1)
;> ~  unreachable
;>  }
;>  declare i32 @g()
;> +@__THREW__ = external thread_local global i32
;> +declare i32 @__invoke_i32(ptr) "wasm-import-module"="env" "wasm-import-name"="__invoke_i32"
;> +declare ptr @__cxa_find_matching_catch_2() "wasm-import-module"="env" "wasm-import-name"="__cxa_find_matching_catch_2"
;> +declare i32 @getTempRet0() nounwind
;> +declare void @__resumeException(ptr) noreturn
