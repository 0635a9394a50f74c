"""The closed classes of Japanese, with the English that each allows. The learned weights choose among it."""

import re


def table(text: str) -> dict[str, list[str]]:
    """Rows of "key key:English|English", with semicolons or line ends between. "-" is no word."""
    rows = (row.strip().split(":") for row in re.split(r"[;\n]", text) if row.strip())
    return {
        key: ["" if value == "-" else value for value in values.split("|")]
        for keys, values in rows
        for key in keys.split()
    }


# The particles that mark a role in a clause, with their prepositions.
ROLES = table("""
    を:-|at|for|to|on|about|through|with|of; が は も:-|of|at|in|with|about|for
    に には にも:to|in|-|on|at|for|with|into|by|from|of|about; で では でも:in|at|by|with|on|for|from|of|as
    と とは とも:with|-|to|from|as; へ へと:to|for|into|-; から からは:from|since|at|of|out of|-; まで:until|to|up to
    までに:by; より よりも:than|from; について については につき に関して:about|on|of|-
    によって により:by|depending on|through; として:as; に対して に対し:to|against|for|with respect to; において:in|at
    のために のため:for|because of|due to; にとって:for|to; に基づいて に基づき をもとに:based on
    を通して を通じて:through; を使って を用いて:using|with|by
    の中 の中に の中で の中へ の中を のなかで:in|into|inside|among; の上に の上で の上を:on|over|above
    の下に の下で のもとで:under|below; の前に の前で:in front of|before; の後 の後に の後で のあとで:after
    の後ろに:behind; の外 の外に の外で の外へ:outside|out of; の間に の間 の間で:during|between|for|among
    の近く の近くに の近くで のそばに:near|by; の隣に:next to; のように:like|as
    と一緒に とともに と共に:with|together with; なしで なしに:without; のせいで:because of; のおかげで:thanks to
    の代わりに:instead of; に従って:according to; に沿って:along; と比べて に比べて:compared with|than
    に応じて:according to|depending on; に加えて:in addition to; のことを のことが:-|about|of
    だけ のみ だけを のみを しか:only; にもかかわらず:despite; の場合 の場合に の場合は:for|in the case of
""")
SUBJECT_PARTICLES = ("が", "は", "も")
OBJECT_PARTICLES = ("を", *SUBJECT_PARTICLES, "のことを", "のことが", "だけ", "のみ", "だけを", "のみを", "しか")
UNMARKED_ROLE = ("", "in", "on", "at", "for", "by")

# What ties a noun to the noun after it.
NOUN_LINKS = table("""
    の:of|in|for|on|to|at|from|with|about|between; への:to|for|on; からの:from; での:in|at|by; との:with|to|between
    までの:until|to; についての に関する:about|on|of; に対する:to|for|on|against; による:by|due to|from|with
    における:in|at; のための:for; としての:as; に基づく に基づいた:based on; を用いた を使った:using|with
    のような:like|such as; という:of|called|that; の中の:in|among; の上の:on; の間の:between|among; のない:without
    のある:with; 向けの 用の:for
""")
CONJUNCTIONS = table("と や および 及び:and; か または 又は あるいは:or")

# What ties a clause to the next. "_" is that clause with "-ing", "=" with a bare verb, and "*" with a subject.
CLAUSE_LINKS = table("""
    ために ため ためには:to =|in order to =|because *; ように:to =|so that *
    ば たら だら なら 場合 場合に 場合は:if *|when *|if _; から ので:because *|since *; ながら:while _
    前に:before _|before *; 後で 後に 後 あとで てから でから:after _|after *; とき 時 ときに 時に 際に:when *|when _
    ずに ないで ことなく:without _; ても でも:even if *; が けど けれど のに:although *; まで:until *
    ことで ことにより ことによって:by _; 代わりに:instead of _; て で:by _|for _|because *; に:to =
""")
# The link's last morphemes say the tense or negation, which its English says anew.
LINKS_AFTER_PAST = ("後で", "後に", "後", "あとで")

# What follows a verb's stem, by its standard forms: the English verb, and the shape of the verb after it.
_WRAPPERS = table("""
    と_為る:try to =|be about to =; と_思う:intend to =|be going to =; て_見る:try to =|try _|=
    始める 出す:begin to =|start _|start to =|begin _; 続ける:keep _|continue to =|continue _|keep on _
    終える 終わる:finish _; 過ぎる:= too much|too =; 直す:= again; 合う:= each other; こと_に_為る:decide to =
    こと_に_成る:be to =|end up _|be going to =; よう_に_為る:try to =|make sure to =; よう_に_成る:come to =|begin to =
    積もり 予定:intend to =|plan to =|be going to =; 易い:be easy to =|tend to =|be likely to =
    難い 辛い:be hard to =|be difficult to =|be unlikely to =; ない_成る:stop _|cease to =
    そう:seem to =|look =|be likely to =|seem =; らしい よう みたい よう_に_見える:seem to =|seem =|look =|appear to =
    筈:be supposed to =; た_こと_が_有る た_こと_は_有る:have ^
    た_こと_が_無い た_こと_は_無い た_こと_が_有る_ます_ず:have never ^; た_ばかり た_所:have just ^
    て_欲しい て_貰う_たい:want you to =|need you to =; 傾向_が_有る:tend to =
""")
WRAPPERS = {ending.replace("_", " "): english for ending, english in _WRAPPERS.items()}

CAUSING = table("せる させる:make|let|have|allow to|cause to; 貰う 頂く:ask to|have")

# The subject, the object, the possessive and the reflexive.
PRONOUNS = table("""
    私 わたし 僕 ぼく 俺 あたし:I|me|my|myself; あなた 貴方 君 きみ お前 あなたたち:you|you|your|yourself
    彼:he|him|his|himself; 彼女:she|her|her|herself; 私たち 私達 我々 われわれ 僕たち 僕ら 僕達:we|us|our|ourselves
    彼ら 彼等 それら:they|them|their|themselves; それ:it|it|its|itself
""")
SELF = ("自分", "自分自身", "自身")
# Words that need no article, and that the dictionary would negate a second time.
INDEFINITES = table("""
    これ:this|it; それ あれ:that|it; これら:these; 何か なにか:something|anything; 何も なにも:anything
    誰か:someone|anyone; 誰も 誰にも:anyone|everyone; 何でも:anything|everything; すべて 全て 全部:everything|all|it all
    みんな 皆:everyone|everybody
""")
ADVERBS = table("""
    あまり あんまり それほど そんなに:very|much|very much|so|very often|very well
    全然 全く まったく ちっとも 少しも:at all|completely; まだ:still|yet; もう:already|anymore|now
    決して 絶対に 一度も 二度と:ever|definitely|at all|again; ほとんど:almost|mostly|much; めったに:often
    必ずしも:necessarily|always; とても 非常に 大変 すごく:very|very much|really|extremely|a lot; もっと より:more
    最も 一番:most|the most|best; ここ ここに ここで ここへ:here
    そこ そこに そこで そこへ あそこ あそこに あそこで:there; 一緒に:together; どこにも:anywhere
    どこかに どこかで:somewhere; 一人で ひとりで:alone; よく:often|well|a lot; 今日:today; 明日:tomorrow; 昨日:yesterday
    いつも 常に:always|usually|all the time; 少し ちょっと:a little|a bit|slightly; 本当に:really|very
    たくさん:a lot|much; 毎日:every day|daily; また:again|also; すぐ すぐに:soon|right away|immediately|at once
    もうすぐ まもなく:soon; たった今:just|just now; 歩いて:on foot; 今:now|right now
    ずっと:all the time|much|always|for a long time; 時々 ときどき:sometimes; そう:so|that; こう:this way
""")
NEVER = ("決して", "一度も", "二度と", "絶対に", "絶対", "全然")
QUANTIFIERS = ("たくさん", "いくつか", "少し", "全部", "すべて", "全て")  # They may follow their noun's particle.
# "1" wants a singular, "2" a plural, and "0" a mass noun.
DETERMINERS = table("""
    この:this 01|these 2|the 012; その:the 012|that 01|those 2; あの:that 01|those 2|the 012; これらの:these 2
    それらの:those 2; たくさんの たくさん 多くの 多数の 大勢の:many 2|a lot of 02|much 0|lots of 02
    すべての 全ての 全部の あらゆる:all 02|all the 02|every 1
    いくつかの いくつか 何らかの ある:some 02|several 2|a certain 1; 複数の:multiple 2|several 2
    各 それぞれの 各々の:each 1; 全:all 2|the whole 01; 他の ほかの 別の:other 02|another 1|the other 012
    同じ:the same 012; こんな そんな このような そのような:such 02|such a 1; 本 当:this 01
    同:the same 012|the 012|this 01; 両 両方の:both 2; 少しの わずかな:a little 0|a few 2|some 02; ほとんどの:most 02
    毎:every 1; どんな:any 012|what kind of 012
""")
