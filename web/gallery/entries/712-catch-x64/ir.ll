; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, i32, i32, i32, i32, i32, i32 }
%eh.CatchableTypeArray.1 = type { i32, [1 x i32] }
%eh.ThrowInfo = type { i32, i32, i32, i32 }
%struct.Guard = type { i8 }

$"??1Guard@@QEAA@XZ" = comdat any

$"??_R0H@8" = comdat any

$"_CT??_R0H@84" = comdat any

$_CTA1H = comdat any

$_TI1H = comdat any

$"??_C@_09OMEHJBAL@destroyed?$AA@" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@__ImageBase = external dso_local constant i8
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, i32 trunc (i64 sub nuw nsw (i64 ptrtoint (ptr @"??_R0H@8" to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 -1, i32 0, i32 4, i32 0 }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x i32] [i32 trunc (i64 sub nuw nsw (i64 ptrtoint (ptr @"_CT??_R0H@84" to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, i32 0, i32 0, i32 trunc (i64 sub nuw nsw (i64 ptrtoint (ptr @_CTA1H to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }, section ".xdata", comdat
@"??_C@_09OMEHJBAL@destroyed?$AA@" = linkonce_odr dso_local unnamed_addr constant [10 x i8] c"destroyed\00", comdat, align 1

; Function Attrs: mustprogress noinline uwtable
define dso_local void @"?step@@YAXH@Z"(i32 noundef %n) local_unnamed_addr #0 !dbg !8 {
entry:
  %tmp = alloca i32, align 4
  %cmp = icmp eq i32 %n, 2, !dbg !12
  br i1 %cmp, label %if.then, label %if.end, !dbg !12

if.then:                                          ; preds = %entry
  store i32 2, ptr %tmp, align 4, !dbg !12
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1H) #4, !dbg !12
  unreachable, !dbg !12

if.end:                                           ; preds = %entry
  ret void, !dbg !12
}

declare dso_local void @_CxxThrowException(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef i32 @"?work@@YAHXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !13 {
entry:
  %guard = alloca %struct.Guard, align 1
  %code = alloca i32, align 4
  invoke void @"?step@@YAXH@Z"(i32 noundef 1)
          to label %invoke.cont unwind label %ehcleanup, !dbg !16

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef 2)
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !17

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @"?step@@YAXH@Z"(i32 noundef 3)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !18

invoke.cont2:                                     ; preds = %invoke.cont1
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5, !dbg !19
  br label %return, !dbg !20

ehcleanup:                                        ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = cleanuppad within none [], !dbg !19
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5 [ "funclet"(token %0) ], !dbg !19
  cleanupret from %0 unwind label %catch.dispatch, !dbg !19

catch.dispatch:                                   ; preds = %ehcleanup
  %1 = catchswitch within none [label %catch] unwind to caller, !dbg !19

catch:                                            ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !19
  %3 = load i32, ptr %code, align 4, !dbg !21
  catchret from %2 to label %return, !dbg !22

return:                                           ; preds = %catch, %invoke.cont2
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %3, %catch ], !dbg !23
  ret i32 %retval.0, !dbg !24
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #1 comdat align 2 personality ptr @__CxxFrameHandler3 !dbg !25 {
entry:
  %call = tail call i32 @puts(ptr noundef nonnull dereferenceable(1) @"??_C@_09OMEHJBAL@destroyed?$AA@"), !dbg !30
  ret void, !dbg !30
}

; Function Attrs: mustprogress noinline norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !31 {
entry:
  %call = tail call noundef i32 @"?work@@YAHXZ"(), !dbg !32
  ret i32 0, !dbg !32
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #3

attributes #0 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { noreturn }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "e1a75b7829c5e569ae89c8be237960e4")
!2 = !{i32 2, !"CodeView", i32 1}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 2}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"uwtable", i32 2}
!7 = !{i32 1, !"MaxTLSAlign", i32 65536}
!8 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !9, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!9 = !DISubroutineType(types: !10)
!10 = !{null, !11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 4, scope: !8)
!13 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 6, type: !14, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{!11}
!16 = !DILocation(line: 9, scope: !13)
!17 = !DILocation(line: 10, scope: !13)
!18 = !DILocation(line: 11, scope: !13)
!19 = !DILocation(line: 12, scope: !13)
!20 = !DILocation(line: 15, scope: !13)
!21 = !DILocation(line: 13, scope: !13)
!22 = !DILocation(line: 14, scope: !13)
!23 = !DILocation(line: 0, scope: !13)
!24 = !DILocation(line: 16, scope: !13)
!25 = distinct !DISubprogram(name: "~Guard", scope: !26, file: !1, line: 3, type: !27, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!26 = !DICompositeType(tag: DW_TAG_structure_type, name: "Guard", file: !1, line: 3, size: 8, flags: DIFlagFwdDecl | DIFlagNonTrivial)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !29}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!30 = !DILocation(line: 3, scope: !25)
!31 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 17, type: !14, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!32 = !DILocation(line: 17, scope: !31)
