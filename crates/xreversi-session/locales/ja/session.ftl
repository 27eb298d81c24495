### What a session says, in Japanese. The translation is model-written.

## Joining

verbatim = { $text }
sentences = { $first }{ $second }
sorry = できませんでした（{ $cause }）。
nothing-changed = 変更はありません

## Sides and players

black = 黒
white = 白
blue = 青
yellow = 黄
you = あなた
you-as-object = あなた
friend = 友だち
player = 対局者{ $number }
level = レベル{ $level }
random = ランダム
greedy = 欲張り
rated = マス評価
about-opponent =
    { $key ->
        [random] でたらめに打つ
        [greedy] たくさん返す
        [rated] マスの点数で打つ
        [level-1] 子ども向け
        [level-3] 初心者向け
        [level-5] 先読みなし
        [level-10] 最強
       *[other] { $english }
    }

## The state of play

to-move = { $color }の番です
to-place = { $color }が石を置く番です
thinks = { $color }が考えています
paused = 一時停止中
dealing = 序盤を用意しています
your-move = あなたの番です
friends-move = { $friend }の番です
replay = リプレイ
replay-of = リプレイ：{ $result }
played = { $color }が{ $square }に打ちました。
passed = { $color }は打てる場所がなく、パスしました。
resigned = { $color }が投了しました。
start-of-game = 初期局面です。
in-a-variation = 変化を進行中
wins-a-tie = 同数なら{ $color }の勝ち
must-win-by = { $color }は{ $margin }石差以上で勝ち
for-next-game = 次の対局から適用されます。
lines-set =
    { $count ->
        [0] この盤に登録された進行はありません。
       *[other] コンピュータは登録した{ $count }本の進行をなぞります。
    }

## Results

outcome = { $discs }で{ $color }の勝ち
outcome-won = { $discs }であなたの勝ち
outcome-lost = { $discs }であなたの負け
outcome-draw = { $discs }で引き分け
won = { $color }の勝ち
you-won = あなたの勝ち
you-lost = あなたの負け
draw = 引き分け
result-by = { $margin }石差で{ $result }
result-handicap = { $result }（ハンデによる）
result-resignation = { $result }（投了）
result-time = { $result }（時間切れ）
result-forfeit = { $result }（反則・不戦）
result-agreement = { $result }（合意）
recorded-result = 結果：{ $result }
time-is-up = 時間切れ
lost-on-time = { $color }の時間切れ負けです。

## Refusals

game-over = 対局は終わっています。
off-board = この盤に{ $square }はありません。
occupied = { $square }にはもう石があります。
centre-first = まず中央の4マスを埋めます。
flips-nothing = { $square }では返せる石がありません。
not-your-turn = 今は{ $name }の番です。
no-handicap = ハンデなし
handicap-dropped = この対局にハンデは付きません（{ $cause }）。
no-such-handicap = そのハンデは付けられません
computer-stuck = コンピュータが着手できません
player-failed = { $name }：{ $cause }

## Questions

toss = 伏せ石
election = 伏せ石で{ $winner }が当てました。先手（{ $color }）か後手かを選べます。最初の4手で中央を埋めます。
went-first = { $winner }が伏せ石を当て、先手（{ $color }）を選びました。
went-second = { $winner }が伏せ石を当て、後手（{ $color }）を選びました。
placements = 置いた順は{ $squares }です。
ask-resign = 投了しますか？
resignation = { $color }の負けになります。取り消しはできません。
ask-leave = この対局を離れますか？
is-annotated = この棋譜には変化やコメントがあります。
is-unfinished = この対局はまだ終わっていません。
ask-resume = おかえりなさい
last-game =
    前回の対局（{ $size }）は{ $state ->
        [editor] 盤面の編集中でした
        [annotated] 変化やコメント付きです
        [study] 検討中でした
        [set-up] 配置しただけで未着手です
        [undone] 初期局面まで戻してあります
       *[stopped] { $moves }手目で止まっています
    }。続けますか？

## A friend

friends-turn = { $friend }の番です。リンクが届いたら開いてください。
link-invitation = { $friend }から対局の招待です。あなたは{ $color }です。
link-move = { $friend }が{ $square }に打ちました。
link-resignation = { $friend }が投了しました。
link-repeated = このリンクは開いたことがあります。新しい手はありません。
link-old = 古いリンクです。対局はその先へ進んでいるので、現在の局面を表示します。
link-own = これはあなたが作ったリンクです。{ $friend }に開いてもらってください。
link-incompatible = このリンクは、ルールが違うか、終局した対局を書き換えるものです。
ask-diverged = リンクの手順が違います
diverged = 前の手が変わっているか、ここで打っていないあなたの手が入っています。リンクの手順で続ける場合、元の手順は変化として残ります。

## The coach

seeking-hint = ヒントを考えています…
hint-exact = ヒント：{ $square }。最善なら{ $lead }で終局します。
hint-estimate = ヒント：{ $square }。評価値はおよそ{ $lead }です。
hint-only-move = 打てるのはここだけです。
hint-corner = 隅を取れます。
hint-wipe-out = 相手を全滅させられます。
hint-contrast = 一方、{ $reason }
hint-close = ほかの手との目立った違いはありません。
mistake-here = ここで{ $color }の{ $square }は悪手でした。
turned-here = ここで{ $color }の{ $square }が勝敗を分けました。
was-better = { $square }なら{ $discs }石得でした。
refutation = { $square }のあとの進行
reason-wipe-out = { $played }は{ $color }に全滅させられます。
reason-misses-wipe-out = { $played }は全滅させる機会を逃します。
reason-gives-corner = { $played }は{ $color }に隅の{ $square }を取られます。
reason-misses-corner = { $played }は隅の{ $square }を取り逃します。
reason-beside-corner = { $played }は空いている隅{ $square }の隣です。
reason-parity = { $played }は{ $square }の空きの手止まりを{ $color }に打たれます。
reason-mobility = { $played }だと{ $color }の打てる場所は{ $count }か所です（最善なら{ $instead }か所）。
reason-stable = { $played }だと{ $color }の確定石は{ $count }個です（最善なら{ $instead }個）。
reason-frontier = { $played }は壁を作ります。外側の{ $color }の石が{ $count }個になります（最善なら{ $instead }個）。
opening = 序盤
midgame = 中盤
endgame = 終盤

## Study

main-line = 本譜
variation = 変化
variation-of = 変化：{ $opening }
variation-deleted = 変化を削除しました。「元に戻す」で戻せます。
variation-promoted = この変化を本譜にしました。「元に戻す」で戻せます。
loaded-annotated = この棋譜には変化やコメントがあります。「検討」で見られます。

## The editor and the drills

editor = 盤面の編集
editor-over = どちらも打てない局面です。
editor-pass = { $color }の番ですが、パスになります。
editor-turn = { $color }の番です。
draft-reopened = 前回の編集中の局面です。「元に戻す」で表示中だった局面になります。
puzzle = 次の一手
daily-endgame = 今日の詰め問題
endgame-empties = 詰め問題（{ $empties }個空き）
your-mistakes = 悪手の復習
mistake-number = 悪手の復習 { $number }/{ $all }
position-number = 第{ $number }問（全{ $all }問）
drill-reviewing = 棋譜を解析しています…
drill-preparing = 問題を作っています…
no-mistakes = この対局に悪手はありません。
last-mistake = これで最後です。
solved = 正解です。
solved-with = 正解です。{ $outcome }。
you-play = あなたは{ $color }です。
find-best = { $color }の番です。最善手を探しましょう。
find-better = ここで{ $color }は{ $square }に打ちました。もっと良い手を探しましょう。
reach-lead = { $color }の番です。最善なら{ $lead }で終局します。
wrong-tries = 不正解{ $count }回
try-right = { $square }、正解です。
try-good-enough = { $square }でも十分です（約{ $discs }石損）。
try-loses = { $square }は{ $discs }石損です。
try-loses-about = { $square }は約{ $discs }石損です。
try-again = もう一度どうぞ。

## My games

after-move = { $number }手目
games-added = マイ棋譜に{ $count }局を追加しました。
games-known = { $count }局は保存済みでした。
games-too-long = { $count }局は上限の4 MiBを超えるため除きました。
progress-restored = 上達の記録を復元しました。
progress-unread = バックアップの上達の記録を読めません（{ $cause }）。
damaged-games = 読めない棋譜
games-left-out = { $count }局を一覧から除きました。最初の原因：{ $first }
game-deleted = その棋譜は削除されています。マイ棋譜から元に戻せます。

## Openings. One that has no name of its own in a language goes by its English one.

opening-name =
    { $key ->
        [parallel] 並び取り
        [mouse] ネズミ定石
        [diagonal] 斜め取り
        [perpendicular] 縦取り
        [buffalo] バッファロー定石
        [hokurikubuffalo] 北陸バッファロー
        [maruokabuffalo] 丸岡バッファロー
        [tanidabuffalo] 谷田バッファロー
        [cow] 牛定石
        [tanida] 谷田定石
        [sailboat] ヨット定石
        [aircraft] 飛行機定石
        [bat] こうもり定石
        [batpiau] こうもり定石（Piau）
        [batklingcontinuation] こうもり定石（Kling Continuation）
        [batklingalternative] こうもり定石（Kling Alternative）
        [raccoondog] たぬき定石
        [heath] 飛び出し牛
        [heathchimney] 白裏大量
        [heathbat] 裏こうもり
        [chimney] 白大量取り
        [iwasaki] 岩崎流
        [mimura] 三村流
        [mimuraii] 三村流II
        [snake] ヘビ定石
        [rocket] ロケット定石
        [xsquare] 暴走牛
        [tiger] 虎定石
        [aubrey] イエス流
        [brightwell] ブライトウェル
        [leaderstiger] リーダーズタイガー
        [compoth] コンポス
        [lightningbolt] ライトニングボルト
        [kung] カン
        [nokung] ノーカン
        [nokungcontinuation] ノーカン（Continuation）
        [rosebill] ローズビル
        [mainlinetiger] 虎メインライン
        [cat] 猫定石
        [sakaguchi] 猫定石・坂口流
        [swallow] 燕定石
        [rabbit] 兎定石
        [horse] 馬定石
        [inoue] 井上流
        [ralle] Ralle定石
        [rose] ローズ
        [flat] フラットローズ
        [rotatingflat] フラットローズ・ローテーション型
        [murakami] 村上流
        [rosebirth] シャープローズ・基本形
        [rosebirdie] 為則ローズ
       *[other] { $english }
    }
