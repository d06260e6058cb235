; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.Loud = type { i8 }

$"??1Loud@@QAE@XZ" = comdat any

$_universal_crt = comdat any

$"??_C@_05FHMGPGHO@back?5?$AA@" = comdat any

$"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"?target@@3PAHA" = dso_local global [16 x i32] zeroinitializer, align 4
@"??_C@_05FHMGPGHO@back?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"back \00", comdat, align 1
@"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [5 x i8] c"~%c \00", comdat, align 1

; Function Attrs: mustprogress noinline noreturn
define dso_local void @"?jump@@YAXXZ"() local_unnamed_addr #0 !dbg !7 {
entry:
  tail call void @longjmp(ptr noundef nonnull @"?target@@3PAHA", i32 noundef 1) #6, !dbg !10
  unreachable, !dbg !10
}

; Function Attrs: noreturn
declare dso_local void @longjmp(ptr noundef, i32 noundef) local_unnamed_addr #1

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #2 personality ptr @__CxxFrameHandler3 !dbg !11 {
entry:
  %a = alloca %struct.Loud, align 1
  %b = alloca %struct.Loud, align 1
  store i8 97, ptr %a, align 1, !dbg !12
  %0 = invoke i32 (ptr, i32, ...) @_setjmp3(ptr nonnull @"?target@@3PAHA", i32 0) #3
          to label %invoke.cont unwind label %ehcleanup4, !dbg !13

invoke.cont:                                      ; preds = %entry
  %cmp = icmp eq i32 %0, 0, !dbg !13
  br i1 %cmp, label %if.then, label %if.end, !dbg !13

if.then:                                          ; preds = %invoke.cont
  store i8 98, ptr %b, align 1, !dbg !14
  invoke void @"?jump@@YAXXZ"()
          to label %invoke.cont2.unreachable unwind label %ehcleanup, !dbg !15

invoke.cont2.unreachable:                         ; preds = %if.then
  unreachable

ehcleanup:                                        ; preds = %if.then
  %1 = cleanuppad within none [], !dbg !16
  call x86_thiscallcc void @"??1Loud@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %b) #7 [ "funclet"(token %1) ], !dbg !16
  cleanupret from %1 unwind label %ehcleanup4, !dbg !16

if.end:                                           ; preds = %invoke.cont
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05FHMGPGHO@back?5?$AA@"), !dbg !17
  call x86_thiscallcc void @"??1Loud@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #7, !dbg !18
  ret i32 0, !dbg !18

ehcleanup4:                                       ; preds = %ehcleanup, %entry
  %2 = cleanuppad within none [], !dbg !18
  call x86_thiscallcc void @"??1Loud@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #7 [ "funclet"(token %2) ], !dbg !18
  cleanupret from %2 unwind to caller, !dbg !18
}

; Function Attrs: returns_twice
declare dso_local i32 @_setjmp3(ptr, i32, ...) local_unnamed_addr #3

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline nounwind
define linkonce_odr dso_local x86_thiscallcc void @"??1Loud@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #4 comdat align 2 personality ptr @__CxxFrameHandler3 !dbg !19 {
entry:
  %0 = load i8, ptr %this, align 1, !dbg !20
  %conv = sext i8 %0 to i32, !dbg !20
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@", i32 noundef %conv), !dbg !20
  ret void, !dbg !20
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #5

attributes #0 = { mustprogress noinline noreturn "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { returns_twice }
attributes #4 = { mustprogress noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "jump", scope: !1, file: !1, line: 9, type: !8, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 9, scope: !7)
!11 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 11, type: !8, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 12, scope: !11)
!13 = !DILocation(line: 13, scope: !11)
!14 = !DILocation(line: 14, scope: !11)
!15 = !DILocation(line: 15, scope: !11)
!16 = !DILocation(line: 16, scope: !11)
!17 = !DILocation(line: 17, scope: !11)
!18 = !DILocation(line: 18, scope: !11)
!19 = distinct !DISubprogram(name: "~Loud", scope: !1, file: !1, line: 6, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!20 = !DILocation(line: 6, scope: !19)
