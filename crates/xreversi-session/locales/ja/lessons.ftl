### The lessons, in Japanese. The translation is model-written.

lesson-flipping-title = 石の返し方
lesson-flipping-teaching = 相手の石の列を、打つ石と自分の石でまっすぐに挟みます。挟んだ石は自分の色に返ります。
lesson-flipping-task = 相手の石を挟みましょう。
lesson-flipping-moral = 縦・横・斜めのどの向きでも挟めます。1つも返せない場所には打てません。

lesson-lines-title = いくつもの方向
lesson-lines-teaching = 1つの石で複数の方向を同時に挟めます。挟んだ列はすべて返ります。
lesson-lines-task = すべての列を挟むマスを探しましょう。
lesson-lines-moral = 返す列は選べません。打つ前に8方向すべてを確かめましょう。

lesson-corners-title = 隅
lesson-corners-teaching = 隅の石は挟まれることがなく、二度と返りません。2つの辺の足場にもなります。
lesson-corners-task = 隅を取りましょう。
lesson-corners-moral = 打つ前に、隅が取れないか、隅を渡さないかを確かめましょう。

lesson-x-squares-title = X打ち
lesson-x-squares-teaching = 隅の斜め隣をXと呼びます。隅が空いているうちにXに打つと、相手が隅を取る足がかりになります。
lesson-x-squares-task = 隅の隣でない手が1つだけあります。探しましょう。
lesson-x-squares-moral = 安全だと読み切れないかぎり、X打ちは避けましょう。

lesson-c-squares-title = C打ち
lesson-c-squares-teaching = 隅の隣にある辺のマスをCと呼びます。Xほどではありませんが、隅への道を開くことがあります。
lesson-c-squares-task = 打てる場所のうち2つはCです。安全な手を探しましょう。
lesson-c-squares-moral = C打ちの前に、辺と斜めのラインで相手の応手を確かめましょう。

lesson-winning-corners-title = 隅を取りに行く
lesson-winning-corners-teaching = 隅を取るには、隅へ通じる列が必要です。1手かけて、その列の反対側に自分の石を作ります。
lesson-winning-corners-task = 相手がどう応じても次に隅を取れる手を探しましょう。
lesson-winning-corners-moral = 相手の石が隅の隣にあるときは、その列に乗る手を探しましょう。

lesson-stable-discs-title = 確定石
lesson-stable-discs-teaching = もう返されることのない石を確定石と呼びます。確定石は自分の隅から辺に沿って増えていきます。
lesson-stable-discs-task = 確定石を増やす手を探しましょう。
lesson-stable-discs-moral = 隅の価値は、そこから増やす確定石で決まります。「表示」メニューで確定石に印を付けられます。

lesson-fewer-discs-title = 序盤は少なく取る
lesson-fewer-discs-teaching = 勝敗は最後の石数だけで決まります。序盤に石が多いと、相手の打てる場所が増えてしまいます。
lesson-fewer-discs-task = 1つしか返さない手を探しましょう。
lesson-fewer-discs-moral = 序盤は石の数ではなく、打てる場所の数を数えましょう。

lesson-mobility-title = 手数
lesson-mobility-teaching = 打てる場所の数を手数と呼びます。手数が少ない側は、やがて悪い手を打つしかなくなります。
lesson-mobility-task = 相手の打てる場所がいちばん少なくなる手を探しましょう。
lesson-mobility-moral = 名前の下にそれぞれの手数が出ています。自分は多く、相手は少なく保ちましょう。

lesson-quiet-moves-title = 中割り
lesson-quiet-moves-teaching = 空きマスに接した石は壁になり、相手に打つ場所を与えます。内側の石だけを返す手を中割りと呼びます。
lesson-quiet-moves-task = 外側の石を返さない手を探しましょう。
lesson-quiet-moves-moral = 自分は内側に入り、壁は相手に作らせましょう。

lesson-passing-title = パスさせる
lesson-passing-teaching = 打てる場所がなければパスになり、続けて打てます。多く返すより得になることがよくあります。
lesson-passing-task = 相手が打てなくなる手を探しましょう。
lesson-passing-moral = 相手の手数が少ないときは、パスさせる手を探しましょう。

lesson-edges-title = 辺
lesson-edges-teaching = 辺の石は、辺に沿ってしか返されません。そのため辺には、相手の手を増やさずに打てる手がよくあります。
lesson-edges-task = 辺の石だけを返す手を探しましょう。
lesson-edges-moral = こうした手は一手得になります。先に壁を破るのは相手です。

lesson-wedges-title = 割り込み
lesson-wedges-teaching = 辺で相手の石の間に入る手を割り込みと呼びます。その石は辺では返されず、隅への足がかりになります。
lesson-wedges-task = 割り込む手を探しましょう。
lesson-wedges-moral = 辺の1マスの隙間は狙い目です。相手の隙間には入り、自分は隙間を作らないようにしましょう。

lesson-parity-title = 偶数理論
lesson-parity-teaching = 終盤の空きマスは、いくつかのまとまりに分かれます。そこで最後に打つ手（手止まり）で返した石は残ります。
lesson-parity-task = 奇数空きに打ちましょう。
lesson-parity-moral = 奇数空きには自分から打ち、偶数空きは相手に打たせましょう。

lesson-counting-title = 終盤の数え方
lesson-counting-teaching = 残りが少なくなったら、すべての順番を頭の中で試します。返す石を足し、返される石を引きます。
lesson-counting-task = 勝てる手は1つだけです。数えてみましょう。
lesson-counting-moral = どの問題も、目先で多く返す手は負けでした。最後まで数えましょう。

lesson-large-boards-title = 大きな盤
lesson-large-boards-teaching = 大きな盤では隅が遠く、中盤が長く続きます。そのぶん中割りと手数がいっそう大切です。
lesson-large-boards-task = 中割りを探しましょう。
lesson-large-boards-moral = 少なく内側に打ちましょう。ただし取らなすぎると全滅するので、安全な石をいくつか残します。
