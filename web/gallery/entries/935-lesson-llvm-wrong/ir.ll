; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

$_universal_crt = comdat any

$"??_C@_05CFECMPP@step?5?$AA@" = comdat any

$"??_C@_06KGEIBBBM@inner?5?$AA@" = comdat any

$"??_C@_05DBOFKJBI@outer?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_C@_05CFECMPP@step?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"step \00", comdat, align 1
@"??_C@_06KGEIBBBM@inner?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"inner \00", comdat, align 1
@nowhere = dso_local global ptr null, align 4
@"??_C@_05DBOFKJBI@outer?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"outer\00", comdat, align 1

; Function Attrs: nofree noinline nounwind
define dso_local void @step() local_unnamed_addr #0 !dbg !7 {
entry:
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05CFECMPP@step?5?$AA@"), !dbg !10
  ret void, !dbg !10
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: nofree noinline
define dso_local void @work() #2 personality ptr @_except_handler3 !dbg !11 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @step() #6
          to label %__try.cont unwind label %catch.dispatch, !dbg !12

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !13

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@work@@"], !dbg !13
  catchret from %1 to label %__except, !dbg !13

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06KGEIBBBM@inner?5?$AA@"), !dbg !14
  br label %__try.cont, !dbg !15

__try.cont:                                       ; preds = %entry, %__except
  %atomic-load = load atomic volatile ptr, ptr @nowhere acquire, align 4, !dbg !16
  store i32 1, ptr %atomic-load, align 4, !dbg !16
  ret void, !dbg !17
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@work@@"() #3 !dbg !18 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @work, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @work, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !19
  %3 = load ptr, ptr %2, align 4, !dbg !19
  %4 = load ptr, ptr %3, align 4, !dbg !19
  %5 = load i32, ptr %4, align 4, !dbg !19
  store i32 %5, ptr %__exception_code, align 4, !dbg !19
  ret i32 1, !dbg !19
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #4

declare dso_local i32 @_except_handler3(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #5

; Function Attrs: nofree noinline
define dso_local noundef i32 @main() #2 personality ptr @_except_handler3 !dbg !20 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @work() #6
          to label %__try.cont unwind label %catch.dispatch, !dbg !21

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !21

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !21
  catchret from %1 to label %__except, !dbg !21

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05DBOFKJBI@outer?$AA@"), !dbg !22
  br label %__try.cont, !dbg !22

__try.cont:                                       ; preds = %entry, %__except
  ret i32 0, !dbg !23
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@main@@"() #3 !dbg !24 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !25
  %3 = load ptr, ptr %2, align 4, !dbg !25
  %4 = load ptr, ptr %3, align 4, !dbg !25
  %5 = load i32, ptr %4, align 4, !dbg !25
  store i32 %5, ptr %__exception_code, align 4, !dbg !25
  ret i32 1, !dbg !25
}

attributes #0 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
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
!7 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 4, scope: !7)
!11 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 6, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 8, scope: !11)
!13 = !DILocation(line: 9, scope: !11)
!14 = !DILocation(line: 10, scope: !11)
!15 = !DILocation(line: 11, scope: !11)
!16 = !DILocation(line: 12, scope: !11)
!17 = !DILocation(line: 13, scope: !11)
!18 = distinct !DISubprogram(linkageName: "?filt$0@0@work@@", scope: !1, file: !1, line: 9, type: !8, scopeLine: 9, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!19 = !DILocation(line: 9, scope: !18)
!20 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 14, type: !8, scopeLine: 14, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = !DILocation(line: 15, scope: !20)
!22 = !DILocation(line: 16, scope: !20)
!23 = !DILocation(line: 17, scope: !20)
!24 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 16, type: !8, scopeLine: 16, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!25 = !DILocation(line: 16, scope: !24)
