; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

$"??_C@_04PDMFCBOL@?$CFs?$DP?5?$AA@" = comdat any

$"??_C@_05MPCIFLGN@inner?$AA@" = comdat any

$"??_C@_08CJMOGCC@finally?5?$AA@" = comdat any

$"??_C@_05DBOFKJBI@outer?$AA@" = comdat any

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
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_04PDMFCBOL@?$CFs?$DP?5?$AA@", ptr noundef %who), !dbg !18
  ret i32 %answer, !dbg !19
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #2

; Function Attrs: nofree noinline nounwind
define dso_local void @inner() #1 personality ptr @_except_handler3 !dbg !20 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @fault() #5
          to label %invoke.cont unwind label %ehcleanup, !dbg !21

invoke.cont:                                      ; preds = %entry
  invoke fastcc void @"?fin$0@0@inner@@"() #5
          to label %__try.cont unwind label %catch.dispatch, !dbg !21

ehcleanup:                                        ; preds = %entry
  %0 = cleanuppad within none [], !dbg !21
  invoke fastcc void @"?fin$0@0@inner@@"() #5 [ "funclet"(token %0) ]
          to label %invoke.cont2 unwind label %catch.dispatch, !dbg !21

invoke.cont2:                                     ; preds = %ehcleanup
  cleanupret from %0 unwind label %catch.dispatch, !dbg !21

catch.dispatch:                                   ; preds = %invoke.cont, %ehcleanup, %invoke.cont2
  %1 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !22

__except.ret:                                     ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"?filt$0@0@inner@@"], !dbg !22
  catchret from %2 to label %__except, !dbg !22

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05MPCIFLGN@inner?$AA@"), !dbg !23
  br label %__try.cont, !dbg !24

__try.cont:                                       ; preds = %invoke.cont, %__except
  ret void, !dbg !25
}

; Function Attrs: nofree noinline nounwind
define internal noundef i32 @"?filt$0@0@inner@@"() #1 !dbg !26 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @inner, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @inner, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !29
  %3 = load ptr, ptr %2, align 4, !dbg !29
  %4 = load ptr, ptr %3, align 4, !dbg !29
  %5 = load i32, ptr %4, align 4, !dbg !29
  store i32 %5, ptr %__exception_code, align 4, !dbg !29
  %call = tail call i32 @ask(ptr noundef nonnull @"??_C@_05MPCIFLGN@inner?$AA@", i32 noundef 0), !dbg !29
  ret i32 0, !dbg !29
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #3

; Function Attrs: nofree noinline nounwind
define internal fastcc void @"?fin$0@0@inner@@"() unnamed_addr #1 !dbg !30 {
entry:
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_08CJMOGCC@finally?5?$AA@"), !dbg !32
  ret void, !dbg !32
}

declare dso_local i32 @_except_handler3(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #4

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @main() #1 personality ptr @_except_handler3 !dbg !33 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @inner() #5
          to label %__try.cont unwind label %catch.dispatch, !dbg !36

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !36

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !36
  catchret from %1 to label %__except, !dbg !36

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05DBOFKJBI@outer?$AA@"), !dbg !37
  br label %__try.cont, !dbg !38

__try.cont:                                       ; preds = %entry, %__except
  ret i32 0, !dbg !39
}

; Function Attrs: nofree noinline nounwind
define internal noundef i32 @"?filt$0@0@main@@"() #1 !dbg !40 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !41
  %3 = load ptr, ptr %2, align 4, !dbg !41
  %4 = load ptr, ptr %3, align 4, !dbg !41
  %5 = load i32, ptr %4, align 4, !dbg !41
  store i32 %5, ptr %__exception_code, align 4, !dbg !41
  %call = tail call i32 @ask(ptr noundef nonnull @"??_C@_05DBOFKJBI@outer?$AA@", i32 noundef 1), !dbg !41
  ret i32 1, !dbg !41
}

attributes #0 = { nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #5 = { noinline }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".", checksumkind: CSK_MD5, checksum: "eccd1b8c7d2466509967f44e5ad6db01")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "fault", scope: !1, file: !1, line: 2, type: !8, scopeLine: 2, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null}
!10 = !DILocation(line: 2, scope: !7)
!11 = distinct !DISubprogram(name: "ask", scope: !1, file: !1, line: 3, type: !12, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DISubroutineType(types: !13)
!13 = !{!14, !15, !14}
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 32)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!18 = !DILocation(line: 4, scope: !11)
!19 = !DILocation(line: 5, scope: !11)
!20 = distinct !DISubprogram(name: "inner", scope: !1, file: !1, line: 7, type: !8, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = !DILocation(line: 9, scope: !20)
!22 = !DILocation(line: 11, scope: !20)
!23 = !DILocation(line: 12, scope: !20)
!24 = !DILocation(line: 13, scope: !20)
!25 = !DILocation(line: 14, scope: !20)
!26 = distinct !DISubprogram(linkageName: "?filt$0@0@inner@@", scope: !1, file: !1, line: 11, type: !27, scopeLine: 11, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!27 = !DISubroutineType(types: !28)
!28 = !{}
!29 = !DILocation(line: 11, scope: !26)
!30 = distinct !DISubprogram(linkageName: "?fin$0@0@inner@@", scope: !1, file: !1, line: 10, type: !31, scopeLine: 10, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!31 = !DISubroutineType(cc: DW_CC_nocall, types: !28)
!32 = !DILocation(line: 10, scope: !30)
!33 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 15, type: !34, scopeLine: 15, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!34 = !DISubroutineType(types: !35)
!35 = !{!14}
!36 = !DILocation(line: 16, scope: !33)
!37 = !DILocation(line: 18, scope: !33)
!38 = !DILocation(line: 19, scope: !33)
!39 = !DILocation(line: 20, scope: !33)
!40 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 17, type: !27, scopeLine: 17, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!41 = !DILocation(line: 17, scope: !40)
