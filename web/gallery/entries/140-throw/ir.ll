; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, ptr, i32, i32, i32, i32, ptr }
%eh.CatchableTypeArray.1 = type { i32, [1 x ptr] }
%eh.ThrowInfo = type { i32, ptr, ptr, ptr }
%struct.Noisy = type { i8 }

$"??1Noisy@@QAE@XZ" = comdat any

$"??_R0H@8" = comdat any

$"_CT??_R0H@84" = comdat any

$_CTA1H = comdat any

$_TI1H = comdat any

$"??_C@_0L@MIIHEIHH@caught?5?$CFd?6?$AA@" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0H@8", i32 0, i32 -1, i32 0, i32 4, ptr null }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0H@84"] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1H }, section ".xdata", comdat
@"??_C@_0L@MIIHEIHH@caught?5?$CFd?6?$AA@" = linkonce_odr dso_local unnamed_addr constant [11 x i8] c"caught %d\0A\00", comdat, align 1
@str = private unnamed_addr constant [10 x i8] c"destroyed\00", align 1

; Function Attrs: mustprogress noinline
define dso_local void @"?fail@@YAXH@Z"(i32 noundef %code) local_unnamed_addr #0 !dbg !7 {
entry:
  %tmp = alloca i32, align 4
  %tobool.not = icmp eq i32 %code, 0, !dbg !11
  br i1 %tobool.not, label %if.end, label %if.then, !dbg !11

if.then:                                          ; preds = %entry
  store i32 %code, ptr %tmp, align 4, !dbg !11
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1H) #5, !dbg !11
  unreachable, !dbg !11

if.end:                                           ; preds = %entry
  ret void, !dbg !12
}

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress noinline
define dso_local void @"?inner@@YAXXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !13 {
entry:
  %noisy = alloca %struct.Noisy, align 1
  invoke void @"?fail@@YAXH@Z"(i32 noundef 42)
          to label %invoke.cont unwind label %ehcleanup, !dbg !16

invoke.cont:                                      ; preds = %entry
  call x86_thiscallcc void @"??1Noisy@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %noisy) #6, !dbg !17
  ret void, !dbg !17

ehcleanup:                                        ; preds = %entry
  %0 = cleanuppad within none [], !dbg !17
  call x86_thiscallcc void @"??1Noisy@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %noisy) #6 [ "funclet"(token %0) ], !dbg !17
  cleanupret from %0 unwind to caller, !dbg !17
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline nounwind
define linkonce_odr dso_local x86_thiscallcc void @"??1Noisy@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #1 comdat align 2 personality ptr @__CxxFrameHandler3 !dbg !18 {
entry:
  %puts = tail call i32 @puts(ptr nonnull dereferenceable(1) @str), !dbg !23
  ret void, !dbg !23
}

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #2 personality ptr @__CxxFrameHandler3 !dbg !24 {
entry:
  %code = alloca i32, align 4
  invoke void @"?inner@@YAXXZ"()
          to label %try.cont unwind label %catch.dispatch, !dbg !27

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !28

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !28
  %2 = load i32, ptr %code, align 4, !dbg !29
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_0L@MIIHEIHH@caught?5?$CFd?6?$AA@", i32 noundef %2) [ "funclet"(token %1) ], !dbg !29
  catchret from %1 to label %try.cont, !dbg !30

try.cont:                                         ; preds = %entry, %catch
  ret i32 0, !dbg !31
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #3

; Function Attrs: nofree nounwind
declare noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #4

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind }
attributes #5 = { noreturn }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "c759b49ada64de553c287912e8bec0fb")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "fail", scope: !1, file: !1, line: 7, type: !8, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 8, scope: !7)
!12 = !DILocation(line: 9, scope: !7)
!13 = distinct !DISubprogram(name: "inner", scope: !1, file: !1, line: 11, type: !14, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{null}
!16 = !DILocation(line: 13, scope: !13)
!17 = !DILocation(line: 14, scope: !13)
!18 = distinct !DISubprogram(name: "~Noisy", scope: !19, file: !1, line: 4, type: !20, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!19 = !DICompositeType(tag: DW_TAG_structure_type, name: "Noisy", file: !1, line: 3, size: 8, flags: DIFlagFwdDecl | DIFlagNonTrivial)
!20 = !DISubroutineType(cc: DW_CC_BORLAND_thiscall, types: !21)
!21 = !{null, !22}
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 32, flags: DIFlagArtificial | DIFlagObjectPointer)
!23 = !DILocation(line: 4, scope: !18)
!24 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 16, type: !25, scopeLine: 16, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!25 = !DISubroutineType(types: !26)
!26 = !{!10}
!27 = !DILocation(line: 18, scope: !24)
!28 = !DILocation(line: 19, scope: !24)
!29 = !DILocation(line: 20, scope: !24)
!30 = !DILocation(line: 21, scope: !24)
!31 = !DILocation(line: 22, scope: !24)
