; An unknown word may be a newer LLVM's. None of these can be.
@misspelt_linkage = linkonc_odr global i32 0
;~ error «linkonc_odr»: IR has no `linkonc_odr`
;~   help: did you mean `linkonce_odr`?
@unknown_linkage = banana global i32 0
;~ error «banana»: expected `global` or `constant`, found `banana`
;~   help: it is written like `@g = global i32 0` or `@g = external global i32`
@out_of_order = dso_local internal global i32 0
;~ error «internal»: `internal` cannot stand here
;~   help: such words come once each and in a fixed order, as in `weak dso_local hidden thread_local unnamed_addr global`
@two_linkages = private internal global i32 0
;~ error «internal»: `internal` cannot stand here
;~   help: such words come once each and in a fixed order, as in `weak dso_local hidden thread_local unnamed_addr global`
@from_c = static global i32 0
;~ error «static»: IR has no `static`
;~   help: write `internal`
@misspelt_section = global i32 0, sectoin ".data"
;~ error «sectoin»: IR has no `sectoin`
;~   help: did you mean `section`?
$misspelt_kind = comdat all
;~ error «all»: expected a selection kind such as `any`, found `all`
;~   help: it is written like `$f = comdat any`

declare void @step(ptr)
declare void @misspelt_attribute() nounwnid
;~ error «nounwnid»: IR has no `nounwnid`
;~   help: did you mean `nounwind`?
declare void @from_cxx() noexcept
;~ error «noexcept»: IR has no `noexcept`
;~   help: write `nounwind`
declare nounwind void @before_the_result()
;~ error «nounwind»: `nounwind` cannot stand here
;~   help: it goes after the `)` of a function or a call
declare void @on_a_parameter(ptr nounwind)
;~ error «nounwind»: `nounwind` cannot stand here
;~   help: it goes after the `)` of a function or a call
declare void @on_the_function() noundef
;~ error «noundef»: `noundef` cannot stand here
;~   help: it goes before the type of a result, or after that of a parameter
declare sret(i32) ptr @on_the_result()
;~ error «sret»: `sret` cannot stand here
;~   help: it goes after the type of a parameter
declare x86_stdcalcc void @misspelt_convention()
;~ error «x86_stdcalcc»: IR has no `x86_stdcalcc`
;~   help: did you mean `x86_stdcallcc`?
declare __stdcall void @convention_of_c()
;~ error «__stdcall»: IR has no `__stdcall`
;~   help: write `x86_stdcallcc`
declare void @late_convention() x86_stdcallcc
;~ error «x86_stdcallcc»: `x86_stdcallcc` cannot stand here
;~   help: it goes before the result's attributes and type

define ret void @opcode_as_attribute() {
;~ error «ret»: expected a type, found `ret`
;~   help: it is written like `define i32 @f(i32 %n) personality ptr @__CxxFrameHandler3 {`
  ret void
}

define intrnal void @misspelt_function_linkage() {
;~ error «intrnal»: IR has no `intrnal`
;~   help: did you mean `internal`?
  ret void
}

define void @instructions(i32 %n) {
  call void @step(ptr phi @step)
;~ error «phi»: expected a value, found `phi`
;~   help: it is written like `call void @f(i32 1)` or, inside a pad, `call void @f() [ "funclet"(token %pad) ]`
  call void @step(ptr null) NoUnwind
;~ error «NoUnwind»: IR has no `NoUnwind`
;~   help: did you mean `nounwind`?
  call void @step(ptr null)
  returned
;~ error: `returned` is not an instruction
;~   help: a line holds a label such as `next:`, or an instruction such as `call void @f()`
  %a = sdiv nsw i32 %n, 2
;~ error «nsw»: `nsw` cannot stand here
;~   help: it is a flag of `add`, `mul`, `shl`, `sub`, `trunc`
  %b = add volatile i32 %n, 2
;~ error «volatile»: expected a type, found `volatile`
;~   help: it is written like `%r = add i32 %a, 1`
  %c = getelementptr inbonds i8, ptr null, i32 1
;~ error «inbonds»: IR has no `inbonds`
;~   help: did you mean `inbounds`?
  store ptr getelementptr exact (i8, ptr @step, i32 1), ptr null
;~ error «exact»: `exact` cannot stand here
;~   help: it is a flag of `ashr`, `lshr`, `sdiv`, `udiv`
  call void asm sideefect "", ""()
;~ error «sideefect»: IR has no `sideefect`
;~   help: did you mean `sideeffect`?
  ret void
}

attributes #0 = { noretrun }
;~ error «noretrun»: IR has no `noretrun`
;~   help: did you mean `noreturn`?
