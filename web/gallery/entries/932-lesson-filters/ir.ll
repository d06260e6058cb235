; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

$_universal_crt = comdat any

$"??_C@_04PDMFCBOL@?$CFs?$DP?5?$AA@" = comdat any

$"??_C@_05MPCIFLGN@inner?$AA@" = comdat any

$"??_C@_08CJMOGCC@finally?5?$AA@" = comdat any

$"??_C@_05DBOFKJBI@outer?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_C@_04PDMFCBOL@?$CFs?$DP?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [5 x i8] c"%s? \00", comdat, align 1
@"??_C@_05MPCIFLGN@inner?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"inner\00", comdat, align 1
@"??_C@_08CJMOGCC@finally?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c"finally \00", comdat, align 1
@"??_C@_05DBOFKJBI@outer?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"outer\00", comdat, align 1

; Function Attrs: nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local void @fault() local_unnamed_addr #0 !dbg !7 {
entry:
  store atomic volatile i32 0, ptr null release, align 2147483648, !dbg !10
  ret void, !dbg !10
}

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @ask(ptr noundef %who, i32 noundef returned %answer) local_unnamed_addr #1 !dbg !11 {
entry:
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_04PDMFCBOL@?$CFs?$DP?5?$AA@", ptr noundef %who), !dbg !12
  ret i32 %answer, !dbg !13
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #2

; Function Attrs: nofree noinline
define dso_local void @inner() #3 personality ptr @_except_handler3 !dbg !14 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @fault() #6
          to label %invoke.cont unwind label %ehcleanup, !dbg !15

invoke.cont:                                      ; preds = %entry
  invoke fastcc void @"?fin$0@0@inner@@"() #6
          to label %__try.cont unwind label %catch.dispatch, !dbg !15

ehcleanup:                                        ; preds = %entry
  %0 = cleanuppad within none [], !dbg !15
  invoke fastcc void @"?fin$0@0@inner@@"() #6 [ "funclet"(token %0) ]
          to label %invoke.cont2 unwind label %catch.dispatch, !dbg !15

invoke.cont2:                                     ; preds = %ehcleanup
  cleanupret from %0 unwind label %catch.dispatch, !dbg !15

catch.dispatch:                                   ; preds = %invoke.cont, %ehcleanup, %invoke.cont2
  %1 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !16

__except.ret:                                     ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"?filt$0@0@inner@@"], !dbg !16
  catchret from %2 to label %__except, !dbg !16

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05MPCIFLGN@inner?$AA@"), !dbg !17
  br label %__try.cont, !dbg !18

__try.cont:                                       ; preds = %invoke.cont, %__except
  ret void, !dbg !19
}

; Function Attrs: nofree noinline nounwind
define internal noundef i32 @"?filt$0@0@inner@@"() #1 !dbg !20 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @inner, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @inner, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !21
  %3 = load ptr, ptr %2, align 4, !dbg !21
  %4 = load ptr, ptr %3, align 4, !dbg !21
  %5 = load i32, ptr %4, align 4, !dbg !21
  store i32 %5, ptr %__exception_code, align 4, !dbg !21
  %call = tail call i32 @ask(ptr noundef nonnull @"??_C@_05MPCIFLGN@inner?$AA@", i32 noundef 0), !dbg !21
  ret i32 0, !dbg !21
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #4

; Function Attrs: nofree noinline nounwind
define internal fastcc void @"?fin$0@0@inner@@"() unnamed_addr #1 !dbg !22 {
entry:
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_08CJMOGCC@finally?5?$AA@"), !dbg !24
  ret void, !dbg !24
}

declare dso_local i32 @_except_handler3(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #5

; Function Attrs: nofree noinline
define dso_local noundef i32 @main() #3 personality ptr @_except_handler3 !dbg !25 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @inner() #6
          to label %__try.cont unwind label %catch.dispatch, !dbg !26

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !26

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !26
  catchret from %1 to label %__except, !dbg !26

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05DBOFKJBI@outer?$AA@"), !dbg !27
  br label %__try.cont, !dbg !28

__try.cont:                                       ; preds = %entry, %__except
  ret i32 0, !dbg !29
}

; Function Attrs: nofree noinline nounwind
define internal noundef i32 @"?filt$0@0@main@@"() #1 !dbg !30 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !31
  %3 = load ptr, ptr %2, align 4, !dbg !31
  %4 = load ptr, ptr %3, align 4, !dbg !31
  %5 = load i32, ptr %4, align 4, !dbg !31
  store i32 %5, ptr %__exception_code, align 4, !dbg !31
  %call = tail call i32 @ask(ptr noundef nonnull @"??_C@_05DBOFKJBI@outer?$AA@", i32 noundef 1), !dbg !31
  ret i32 1, !dbg !31
}

attributes #0 = { nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #6 = { noinline }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "fault", scope: !1, file: !1, line: 3, type: !8, scopeLine: 3, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 3, scope: !7)
!11 = distinct !DISubprogram(name: "ask", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 5, scope: !11)
!13 = !DILocation(line: 6, scope: !11)
!14 = distinct !DISubprogram(name: "inner", scope: !1, file: !1, line: 8, type: !8, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!15 = !DILocation(line: 10, scope: !14)
!16 = !DILocation(line: 12, scope: !14)
!17 = !DILocation(line: 13, scope: !14)
!18 = !DILocation(line: 14, scope: !14)
!19 = !DILocation(line: 15, scope: !14)
!20 = distinct !DISubprogram(linkageName: "?filt$0@0@inner@@", scope: !1, file: !1, line: 12, type: !8, scopeLine: 12, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = !DILocation(line: 12, scope: !20)
!22 = distinct !DISubprogram(linkageName: "?fin$0@0@inner@@", scope: !1, file: !1, line: 11, type: !23, scopeLine: 11, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!23 = !DISubroutineType(cc: DW_CC_nocall, types: !9)
!24 = !DILocation(line: 11, scope: !22)
!25 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 16, type: !8, scopeLine: 16, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!26 = !DILocation(line: 17, scope: !25)
!27 = !DILocation(line: 19, scope: !25)
!28 = !DILocation(line: 20, scope: !25)
!29 = !DILocation(line: 21, scope: !25)
!30 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 18, type: !8, scopeLine: 18, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!31 = !DILocation(line: 18, scope: !30)
